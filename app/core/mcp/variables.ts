/** What describes the machine or the session. Masking these would garble every path in a reply. */
const PLAIN_VARIABLE =
  /^(_|(OLD)?PWD|HOME|USER(NAME|PROFILE|DOMAIN)?|LOGNAME|SHELL|TERM.*|COLORTERM|LANG(UAGE)?|LC_.*|TZ|HOSTNAME|COMPUTERNAME|EDITOR|OS|TE?MP(DIR)?|.*PATH(EXT)?|.*_(HOME|DIRS?|ROOT|CWD)|NODE_(ENV|OPTIONS)|npm_(package|lifecycle|command).*|PROCESSOR_.*|.*APPDATA|PROGRAM.*|SYSTEM.*|WINDIR|COMSPEC)$/i;

export const isPlainVariable = (name: string): boolean => PLAIN_VARIABLE.test(name);
