/** Ends the output with `N passed, N failed`. A file that could not even be loaded counts as one failure. */
module.exports = class TotalsReporter {
  onRunComplete(_contexts, { numPassedTests, numFailedTests, numRuntimeErrorTestSuites }) {
    const line = `${numPassedTests} passed, ${numFailedTests + numRuntimeErrorTestSuites} failed`;
    // Jest prints its own summary after every other reporter's.
    process.once('exit', () => console.log(line));
  }
};
