import { expect, test } from "vitest";
import { isSecret } from "./classify.ts";
import { replaceSecretWords } from "./inline.ts";
import { Masker } from "./masker.ts";
import { variableSecrets } from "./variables.ts";

const TOKEN = "Zq81xT4mWk";
const names = (list: string) => list.split(/\s+/);

test.each(
  names(`secret secret_key api_secret api_token private_key id_token github_token secretAccessKey signing_key APIKey
    SYSTEM_ACCESSTOKEN PGPASSWORD --api-token password2 new_password_confirmation password_hash privateKeyPem jwt
    client-key-data GITHUB_TOKEN_PROD API_KEY_OPENAI stripe_key recovery_codes apiKeys code_verifier db_pass dbpass
    github_pat psk client_assertion KeyMaterial security_answer`),
)("%s names a secret", (name) => expect(isSecret({ name, value: TOKEN })).toBe(true));

test.each(
  names(`page_token nextPageToken NextToken continuationToken progressToken public_key sort_key idempotency_key key keyword
    token_type token_url secret_name secretKeyRef access_key_id password_changed_at secretary monkey author signature
    compass bypass keys tokenizer max_tokens cached_tokens after_token token_address s3_key i18n_key shard_key`),
)("%s does not", (name) => expect(isSecret({ name, value: TOKEN })).toBe(false));

test.each([
  [{ name: "key", place: "query", value: "abc" }, true],
  [{ name: "X-Amz-Signature", place: "query", value: "abc" }, true],
  [{ name: "X-Shop-Key", place: "header", value: "abc" }, true],
  [{ name: "Mcp-Session-Id", place: "header", value: "abc" }, true],
  [{ name: "Idempotency-Key", place: "header", value: TOKEN }, false],
  [{ name: "x-ratelimit-remaining-tokens", place: "header", value: "149984000" }, false],
  [{ name: "Access-Control-Allow-Credentials", place: "header", value: "true" }, false],
  [{ name: "lang", place: "cookie", value: "portuguese" }, false],
  [{ name: "JSESSIONID", place: "cookie", value: "abc" }, true],
  [{ name: "max_tokens", value: 4096 }, false],
  [{ name: "pin", value: 4321 }, true],
  [{ name: "pwd", value: "/home/me" }, false],
  [{ name: "secrets", value: "read" }, false],
  [{ name: "note", value: `whsec_${TOKEN.repeat(3)}aB` }, true],
  [{ name: "note", value: "sk-learn-is-a-library-for-machine-learning-in-python-3" }, false],
  [{ name: "pin", value: 13 }, false],
  [{ name: "code", value: "abc", schemas: [{ format: "password" }] }, true],
  [{ name: "answer", value: "abc", schemas: [{ writeOnly: true }] }, true],
  [{ name: "group", value: 4242, schemas: [{ writeOnly: true }] }, false],
  [{ name: "group_id", value: "abc", schemas: [{ writeOnly: true }] }, false],
  [{ name: "plan", value: "free", schemas: [{ writeOnly: true, enum: ["free"] }] }, false],
  [{ name: "note", value: `ghp_${TOKEN.repeat(4)}` }, true],
  [{ name: "note", value: "eyJhbGciOiJub25lIn0.eyJzdWIiOiIxIn0.c2ln" }, true],
  [{ name: "note", value: `-----BEGIN RSA PRIVATE KEY-----\n${TOKEN.repeat(4)}` }, true],
  [{ name: "note", value: `-----BEGIN PUBLIC KEY-----\n${TOKEN.repeat(4)}` }, false],
  [{ name: "note", value: "npm_config_strict_peer_dependencies_check" }, false],
  [{ name: "token", value: "USDC", marks: { token: "plain" } }, false],
  [{ name: "note", value: 7, marks: { note: "secret" } }, true],
] satisfies [Parameters<typeof isSecret>[0], boolean][])("%j: %s", (field, expected) => {
  expect(isSecret(field)).toBe(expected);
});

/** In each text, «this» is a secret. */
test.each([
  '{"env": [{"name": "DB_PASSWORD", "value": "«a»"}, {"value": "«b»", "Key": "api_key"}, {"name": "REGION", "value": "c"}]}',
  '{"kind": "SecretList", "items": [{"metadata": {"name": "db"}, "data": {"username": "«YQ==»"}, "type": "Opaque"}]}',
  '{"data": {"ca": "«YQ==»"}, "kind": "Secret"} {"kind": "ConfigMap", "data": {"ca": "YQ=="}}',
  '{"generic_secrets": "disabled", "secrets": {"db": "«postgres»", "visibility": "private"}, "engine": "postgres"}',
  '[{"value": "«a»", "sensitive": true}, {"is_secret": true, "value": "«b»"}, {"secret": false, "value": "c"}]',
  "data:\n  ca.crt: «YQ==»\n  user: «Yg==»\nkind: Secret\nmetadata:\n  name: db\n",
  `{"env": [["DB_PASSWORD", "«${TOKEN}»"], ["sort_key", "a1b2c3d4e5"]]}`,
  `curl -u me:«${TOKEN}» http://localhost:8080?to=me@a.test; docker run -u 1000:1000; API key: «x${TOKEN}»`,
  `me:«${TOKEN}»@tcp(db:3306)/shop`,
  '{"token": {"symbol": "USDC", "value": "«a»", "created_by": "ann"}}',
  '{"type": "token", "text": "Hello"}',
  '{"credentials": {"stripe": "«a»", "type": "basic", "created": "2026-01-02", "retries": 4000, "on": true}}',
  '{"args": ["--token", "«a»", "--port", "1"], "required": ["password", "email"]}',
  `{"headers": [["Authorization", "Bearer «${TOKEN}»"], ["Accept", "text/plain"]]}`,
  String.raw`{"text": "{\"access_token\": \"«a\\nb»\", \"user\": \"c\"}"}`,
  'event: login\ndata: {"refresh_token": "«a»", "expires_in": 3600}\n\n',
  "access_token=«abc»&scope=repo&token_type=bearer",
  `<login><user>me</user><password>«${TOKEN}»</password></login>`,
  `[info] api_key: «${TOKEN}», DB_PASSWORD=«horse» and Authorization: Bearer «${TOKEN}x»`,
  "Server=db;Password=«horse»;Timeout=3 postgres://me:«a@b»@db/x https://a.test/?page=1&key=«abc»#top",
  "https://a.test/login?next=%2Fx%3Faccess_token%3D«abc»%26page%3D1",
  "def login(password: str): return post(token=token, secret=base64.b64encode(key)) # password: required",
  `{"said": "your key is «${TOKEN}»", "api_key": "«${TOKEN}»"}`,
  '{"a": "cut\n, "password": "«b»", secret: «c»',
])("%s", (marked) => {
  const masked = new Masker().text(marked.replace(/[«»]/g, ""));
  expect(masked).toBe(marked.replace("«c»", '"«c»"').replace(/«.*?»/g, "********"));
});

test.each([
  ["LOG_FORMAT", "structured", []],
  ["PROJECT_DIR", "/tmp/work-Ab3dE9xZ", []],
  ["REGION", "eu-central-1", []],
  ["API_URL", "https://api.example.com/v2", []],
  ["DB_URL", `postgres://u:${TOKEN}@db/x`, [TOKEN]],
  ["HOOK", `https://a.test/hooks/${TOKEN}${TOKEN}`, [TOKEN + TOKEN]],
  ["TENANT_ID", "3f2b8c1e-9d4a-4b6f-8e2a-1c5d7f9b0a3e", []],
  ["GITHUB_SHA", "9fceb02d0ae598e95dc970b74767f19372d61af8", []],
  ["SESSION_ID", TOKEN, [TOKEN]],
  ["AWS_SECRET_ACCESS_KEY", `/a3D/${TOKEN.repeat(3)}`, [`/a3D/${TOKEN.repeat(3)}`]],
  ["SHOP", TOKEN, [TOKEN]],
  ["SHOP_KEY", "key-of-the-shop", ["key-of-the-shop"]],
  ["DB_PASSWORD", "correcthorse", ["correcthorse"]],
])("of the variable %s=%s, %j is looked for", (name, value, expected) => {
  expect(variableSecrets(name, value)).toEqual(expected);
});

test.each([
  "--db.password «a» --auth none --no-password serve",
  "-u me:«a» --user 1000:1000 -u root:root -u redis://db",
  '--config {"password":"«a»","user":"me"}',
])("of the words %s", (marked) => {
  const words = replaceSecretWords(marked.replace(/[«»]/g, "").split(" "), (secret) => `«${secret}»`);
  expect(words.join(" ")).toBe(marked);
});

test("a tool list and the protocol's words stay whole", () => {
  const inputSchema = { properties: { password: { type: "string", format: "password", title: "Pass" } } };
  const list = JSON.stringify({ jsonrpc: "2.0", id: 1, result: { tools: [{ name: "password", inputSchema }] } });
  expect(new Masker(["password"]).message(list)).toBe(list);
});
