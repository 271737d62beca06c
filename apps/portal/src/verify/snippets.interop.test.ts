import { keyPairFrom, secretFromBytes, standardSignature } from '#surehook/domain';
import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

// Each reads lines of secret, id, timestamp, signature and body, with tabs between, and prints a verdict for each.
const DRIVERS = {
  'main.mjs': `import { readFileSync } from 'node:fs'; import { verify } from './verify.mjs';
    for (const line of readFileSync(0, 'utf8').split('\\n')) { const f = line.split('\\t');
      console.log(verify(f[0], { 'webhook-id': f[1], 'webhook-timestamp': f[2], 'webhook-signature': f[3] }, Buffer.from(f[4]))); }`,
  'main.py': `import sys, verify
for line in sys.stdin.buffer.read().decode().split("\\n"):
    f = line.split("\\t")
    print(verify.verify(f[0], {"webhook-id": f[1], "webhook-timestamp": f[2], "webhook-signature": f[3]}, f[4].encode()))`,
  'main.go': `package main
    import ("bufio"; "fmt"; "net/http"; "os"; "strings")
    func main() { for lines := bufio.NewScanner(os.Stdin); lines.Scan(); { f := strings.Split(lines.Text(), "\\t")
      fmt.Println(verify(f[0], http.Header{"Webhook-Id": {f[1]}, "Webhook-Timestamp": {f[2]}, "Webhook-Signature": {f[3]}}, []byte(f[4]))) } }`,
  'Main.java': `class Main { public static void main(String[] args) throws Exception {
    for (String line : new String(System.in.readAllBytes(), "UTF-8").split("\\n")) { String[] f = line.split("\\t");
      var headers = java.util.Map.of("webhook-id", f[1], "webhook-timestamp", f[2], "webhook-signature", f[3]);
      System.out.println(Webhooks.verify(f[0], headers, f[4].getBytes("UTF-8"))); } } }`,
};

const [secret, other] = [secretFromBytes(randomBytes(32)), secretFromBytes(randomBytes(32))];
const body = '{"data":"é 🎉"}';

function request({ secrets = [secret], age = 0, ...changed }) {
  const timestamp = Math.floor(Date.now() / 1000) - age;
  const signature = standardSignature(secrets, { id: 'evt_1', timestamp, body: Buffer.from(body) });
  return Object.values({ secret, id: 'evt_1', timestamp, signature, body, ...changed }).join('\t');
}

const IMPORTED = [
  'an imported sécret',
  '0123456789abcdef0123456789abcdef',
  'old_whsec_secret',
  'whsec_a2V5cw',
  'whsec_a2V5cw=',
];
const ACCEPTED = [{}, { secrets: [other, secret] }, ...IMPORTED.map((text) => ({ secret: text, secrets: [text] }))];
const REFUSED = [
  ...[{ secrets: [other] }, { age: 600 }, { age: -600 }, { body: '{}' }, { id: 'evt_2' }],
  ...[{ timestamp: 'soon' }, { timestamp: '' }, { signature: '' }, { signature: 'v1,é' }],
];

const [pair, next] = [keyPairFrom(randomBytes(32)), keyPairFrom(randomBytes(32))];
const withKey = (changed) => ({ secret: pair.secret, secrets: [pair], ...changed });
const KEY_ACCEPTED = [[pair], [next, pair], [pair, next], [secret, pair]].map((secrets) => withKey({ secrets }));
const KEY_REFUSED = [
  ...REFUSED,
  ...[{ secrets: [next] }, { secrets: [pair.secret] }, { signature: 'v1a,é' }, { signature: 'v1a,c2hvcnQ=' }],
].map(withKey);

let cwd;
beforeAll(() => {
  cwd = mkdtempSync(join(tmpdir(), 'surehook-snippets-'));
  cpSync(join(__dirname, 'snippets'), cwd, { recursive: true });
  for (const [name, source] of Object.entries(DRIVERS)) {
    for (const folder of ['.', 'ed25519']) writeFileSync(join(cwd, folder, name), source);
  }
  execFileSync('sh', ['-c', 'python3 -m venv venv && venv/bin/pip install -q cryptography==46.0.3'], { cwd });
}, 300_000);
afterAll(() => rmSync(cwd, { recursive: true }));

describe.each([
  ['a secret', '.', ACCEPTED, REFUSED],
  ['a public key', 'ed25519', KEY_ACCEPTED, KEY_REFUSED],
])("the portal's snippet for %s", (_, folder, accepted, refused) => {
  it.each(['node main.mjs', 'python3 main.py', 'go run main.go verify.go', 'javac *.java && java Main'])(
    'accepts only fresh, intact webhooks under %s',
    (command) => {
      const input = [...accepted, ...refused].map(request).join('\n');
      const env = { ...process.env, PATH: `${cwd}/venv/bin:${process.env.PATH}` };
      const printed = execFileSync('sh', ['-c', command], { cwd: join(cwd, folder), env, input });
      const verdicts = printed.toString().toLowerCase().trim().split('\n');
      expect(verdicts).toEqual([...accepted.map(() => 'true'), ...refused.map(() => 'false')]);
    },
  );
});
