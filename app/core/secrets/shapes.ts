// Values that are secrets under any name. The providers' prefixes and lengths are facts from the rules of Gitleaks
// (config/gitleaks.toml at b58d3f10), and a few that it lacks. Those that ordinary ids also match are left out.
import type { Span } from "./spans.ts";

/** Prefixes, by the fewest characters that follow them. */
const PREFIXES: Record<number, string> = {
  10: "[sr]k_(?:test|live|prod)_ xox[abeoprs]- xapp-\\d- FLWSECK_TEST-",
  20: `gl(?:pat|dt|ft|rt|ptt|cbt|imt|oas|soat|ffct|agent)- GR1348941 sq0atp- sk-(?:ant|proj|svcacct|admin)-
    github_pat_ AGE-SECRET-KEY-1 pypi-AgEI sntry[su]_ bedrock-api-key-
    GOCSPX- dckr_pat_ sb_secret_ tskey-(?:auth|api|client)-`,
  30: `gh[pousr]_ AIza npm_ hf_ api_org_ shp(?:at|ca|pa|ss)_ glc_ glsa_ pnu_ pul- p8e- ico- pscale_(?:tkn|oauth|pw)_
    PMAK- lin_api_ shippo_(?:live|test)_ duffel_(?:test|live)_ dapi(?=[a-f\\d]{32}) sk- whsec_ sbp_ figd_ r8_`,
  40: `do[opr]_v1_ dp\\.pt\\. ntn_ pplx- rubygems_ sha256~ fo1_ sgp_ HRKU- EZ[AT]K xkeysib- rdme_ fio-u- ops_eyJ
    eyJrIjoi AKCp ATATT3 gsk_ xai- ya29\\.(?:c\\.)?`,
  90: "hv[sb]\\.",
};

const OTHERS = [
  /(?:AKIA|ASIA|ABIA|ACCA)[A-Z2-7]{16}\b/,
  /SG\.[\w-]{22}\.[\w-]{43}/,
  /dt0c01\.\w{24}\.\w{64}/,
  /eyJ[\w-]{8,}\.(?:eyJ[\w-]{2,}|e30)\.[\w-]*/,
  /(?<=discord(?:app)?\.com\/api\/webhooks\/\d{1,20}\/)[\w-]{60,}/,
  /(?<=hooks\.slack\.com\/(?:services|workflows|triggers)\/)[\w/]{40,}/,
  // A key that is cut short has no last line.
  /-----BEGIN [A-Z\d ]{0,40}PRIVATE KEY(?: BLOCK)?-----(?:[\w+/=\s\\:,]|-(?!-)){16,20000}(?:-----END [A-Z\d ]{1,60}-----)?/,
];

const prefixed = Object.entries(PREFIXES).map(
  ([fewest, list]) => `(?:${list.split(/\s+/).join("|")})[\\w-]{${fewest},}`,
);
const SHAPE = new RegExp(`(?<![\\w-])(?:${[...prefixed, ...OTHERS.map(({ source }) => source)].join("|")})`, "g");
/** Each shape has such a run. It is far quicker to look for, since the engine skips ahead on one that is spelled out. */
const LONG_RUN = new RegExp(`${"[\\w.~-]".repeat(15)}|-----BEGIN|hooks\\.slack`);

export function findShapes(text: string): Span[] {
  const spans: Span[] = [];
  if (!LONG_RUN.test(text)) return spans;
  SHAPE.lastIndex = 0;
  for (let match = SHAPE.exec(text); match; match = SHAPE.exec(text)) {
    // As in `npm_config_strict_peer_dependencies_check`.
    const isName = /^[a-z]+(?:[_-](?:[a-z]{1,15}|v?\d{1,4}))+$/.test(match[0].slice(0, 200));
    if (!isName) spans.push({ start: match.index, end: SHAPE.lastIndex, value: match[0] });
  }
  return spans;
}
