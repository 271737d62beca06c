module.exports = async () => globalThis.stack?.stop();
