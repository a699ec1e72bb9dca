// An Airbyte source on Faros's kit. Its "service" is the file tickets.json beside this script.
const fs = require('fs');
const kit = require('faros-airbyte-cdk');

const service = () => JSON.parse(fs.readFileSync(`${__dirname}/tickets.json`));

class Tickets extends kit.AirbyteStreamBase {
  get primaryKey() {
    return 'id';
  }

  get cursorField() {
    return 'version';
  }

  getJsonSchema() {
    const number = {type: 'integer'};
    return {type: 'object', properties: {id: number, title: {type: 'string'}, version: number}};
  }

  async *readRecords(mode, cursor, slice, state) {
    for (const ticket of service()) {
      if (ticket.fails) {
        throw new Error('The ticket service is down');
      }
      if (ticket.waits) {
        await new Promise((resume) => setTimeout(resume, 300));
      }
      if (ticket.version > (state.version ?? 0)) {
        yield {id: ticket.id, title: ticket.title, version: ticket.version};
      }
    }
  }

  getUpdatedState(state, ticket) {
    return {version: Math.max(state.version ?? 0, ticket.version)};
  }
}

class Teams extends kit.AirbyteStreamBase {
  get primaryKey() {
    return 'name';
  }

  getJsonSchema() {
    return {type: 'object', properties: {name: {type: 'string'}}};
  }

  async *readRecords() {
    yield {name: 'Support'};
  }
}

class Helpdesk extends kit.AirbyteSourceBase {
  get type() {
    return 'helpdesk';
  }

  async spec() {
    const pin = {type: 'string', title: 'PIN', airbyte_secret: true};
    return new kit.AirbyteSpec({
      connectionSpecification: {type: 'object', required: ['pin'], properties: {pin}},
    });
  }

  async checkConnection(config) {
    const isLocked = service().some((ticket) => ticket.locks);
    return config.pin === 'open-sesame' && !isLocked
      ? [true, undefined]
      : [false, new Error(`The PIN ${config.pin} is refused`)];
  }

  streams() {
    return [new Tickets(this.logger), new Teams(this.logger)];
  }
}

const logger = new kit.AirbyteSourceLogger();
new kit.AirbyteSourceRunner(logger, new Helpdesk(logger)).mainCommand().parseAsync(process.argv);
