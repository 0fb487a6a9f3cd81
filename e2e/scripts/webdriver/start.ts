import { Builder } from "selenium-webdriver";
import firefox from "selenium-webdriver/firefox.js";
import which from "which";

/** Firefox looks up no name and calls none of its own services, so it reaches only loopback. */
const NO_BACKGROUND_TRAFFIC = {
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
  "app.normandy.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "dom.push.connection.enabled": false,
  "extensions.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
};

/** Both programs are named, since Selenium would otherwise download its own. */
function programPath(name: string): string {
  const variable = `OUTSHAPE_${name.toUpperCase()}`;
  const path = process.env[variable] ?? which.sync(name, { nothrow: true });
  if (!path) throw new Error(`${name} is not on the PATH. Name it in ${variable}.`);
  return path;
}

/** Firefox, or WebKitGTK when `OUTSHAPE_WEBKIT` has the address of a running WebKitWebDriver. */
export function startBrowser() {
  const server = process.env.OUTSHAPE_WEBKIT;
  if (server) return new Builder().usingServer(server).withCapabilities({ browserName: "MiniBrowser" }).build();
  const options = new firefox.Options().setBinary(programPath("firefox")).addArguments("-headless");
  for (const [name, value] of Object.entries(NO_BACKGROUND_TRAFFIC)) options.setPreference(name, value);
  // With this variable, Firefox ends itself before it would connect to an outside address.
  const env = { ...process.env, MOZ_DISABLE_NONLOCAL_CONNECTIONS: "1" };
  const service = new firefox.ServiceBuilder(programPath("geckodriver")).setEnvironment(env);
  return new Builder().forBrowser("firefox").setFirefoxOptions(options).setFirefoxService(service).build();
}
