// A loopback TCP proxy between a player and the server, which can stall or be cut.

import { once } from "node:events";
import { connect, createServer } from "node:net";

export class Network {
  /** Where players connect, as `host:port`. */
  address;
  /** Each is one direction of one connection. */
  #flows = [];
  #stalled = [];

  /** @param target The server's `host:port`. */
  static async open(server, target) {
    const network = new Network();
    const [host, port] = target.split(":");
    const listener = createServer({ allowHalfOpen: true, noDelay: true }, (player) => {
      const server = connect({ host, port, allowHalfOpen: true, noDelay: true });
      network.#carry("up", player, server);
      network.#carry("down", server, player);
    });
    await once(listener.listen(0, "127.0.0.1"), "listening");
    network.address = `127.0.0.1:${listener.address().port}`;
    server.afterwards(() => {
      listener.close();
      network.reset();
    });
    return network;
  }

  /** Holds all that is sent in these directions, on new connections too. */
  stall(directions = ["up", "down"]) {
    this.#stalled = directions;
  }

  /** Delivers what was held. */
  resume() {
    this.#stalled = [];
    for (const flow of this.#flows) this.#deliver(flow);
  }

  /** The connections that are open go silent for good. New ones work. */
  cutSilently() {
    for (const flow of this.#flows) flow.isCut = true;
  }

  /** Closes the connections that are open, at both ends. */
  reset() {
    for (const { to } of this.#flows.splice(0)) to.destroy();
  }

  #carry(direction, from, to) {
    const flow = { direction, to, held: [], isCut: false };
    this.#flows.push(flow);
    const hold = (step) => {
      flow.held.push(step);
      this.#deliver(flow);
    };
    from.on("data", (bytes) => hold(() => to.write(bytes)));
    for (const event of ["end", "error"]) from.on(event, () => hold(() => to.end()));
  }

  #deliver({ direction, held, isCut }) {
    if (isCut || this.#stalled.includes(direction)) return;
    for (const step of held.splice(0)) step();
  }
}
