// Loaded into an agent's server. SIGUSR2 cuts every connection that it has made, on TCP or a Unix socket.
const { Socket } = require("node:net");

const open = new Set();
const { connect } = Socket.prototype;

Socket.prototype.connect = function (...args) {
  open.add(this.on("close", () => open.delete(this)));
  return connect.apply(this, args);
};

process.on("SIGUSR2", () => {
  for (const socket of open)
    socket.destroy(Object.assign(new Error("cut"), { code: "ECONNRESET" }));
});
