// Answers whatever it is sent, and ends with its input.
process.stdin.on("data", () => process.stdout.write('{"jsonrpc":"2.0","id":1,"result":{}}\n'));
