// Preloaded into the suite, whose mock servers would otherwise listen on every interface.
const dns = require("node:dns");
const { Server } = require("node:net");

const LOOPBACK = "127.0.0.1";
const { listen } = Server.prototype;

Server.prototype.listen = function (port, ...rest) {
  if (typeof port !== "number") throw new Error("The suite listens in a way that cannot be kept on loopback.");
  // The suite reads its port right after `listen`, but Node binds to a named host only after looking it up.
  const { lookup } = dns;
  dns.lookup = (_host, _options, done) => done(null, [{ address: LOOPBACK, family: 4 }]);
  try {
    return listen.call(this, port, LOOPBACK, ...rest.filter((each) => typeof each === "function"));
  } finally {
    dns.lookup = lookup;
  }
};
