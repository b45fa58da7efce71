import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:net";

/** A proxy on loopback that tunnels to one loopback port and nowhere else. `tunnels` has the headers of each. */
export async function startProxy(port) {
  const [tunnels, sockets] = [[], []];
  const server = createServer((_request, response) => response.writeHead(405).end());
  server.on("connect", (request, client) => {
    tunnels.push(request.headers);
    const target = connect(port, "127.0.0.1", () => {
      client.write("HTTP/1.1 200 OK\r\n\r\n");
      client.pipe(target).pipe(client);
    });
    for (const socket of [client, target]) sockets.push(socket.on("error", () => {}));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => {
    for (const socket of sockets) socket.destroy();
    server.close();
  };
  return { address: `127.0.0.1:${server.address().port}`, tunnels, stop };
}
