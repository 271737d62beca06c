import { WaitingRoom } from './waiting-room';

const MIB = 2 ** 20;

it('refuses the sender that filled it, and still lets a quiet one in', () => {
  const room = new WaitingRoom();
  for (let batch = 0; batch < 3; batch++) room.enter('busy', 15 * MIB);
  expect(() => room.enter('busy', 1)).toThrow(/faster than Postgres/);
  expect(() => room.enter('quiet', MIB)).not.toThrow();
  room.leave('busy', 15 * MIB);
  expect(() => room.enter('busy', 15 * MIB)).not.toThrow();
});
