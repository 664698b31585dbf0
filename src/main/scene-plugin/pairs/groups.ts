import type Phaser from 'phaser';

export type Group = Phaser.GameObjects.Group;
type Member = Phaser.GameObjects.GameObject;

/** Follows the members of groups. It looks instead of listening, since a group's one callback belongs to the game. */
export class Groups {
  readonly #members = new Map<Group, Set<Member>>();
  readonly #onChange: (member: Member, group: Group, joined: boolean) => void;

  constructor(onChange: (member: Member, group: Group, joined: boolean) => void) {
    this.#onChange = onChange;
  }

  follow(group: Group): void {
    if (!this.#members.has(group)) this.#members.set(group, new Set());
    this.#look(group);
  }

  membersOf(group: Group): Iterable<Member> {
    return this.#members.get(group) ?? [];
  }

  holding(member: object): Group[] {
    return [...this.#members].filter(([, members]) => members.has(member as Member)).map(([group]) => group);
  }

  /** Takes in all who have joined or left. */
  catchUp(): void {
    for (const group of this.#members.keys()) this.#look(group);
  }

  /** Takes in this one only, so that filling a group member by member does not take quadratic time. */
  catchUpWith(member: Member): void {
    for (const [group, members] of this.#members) {
      if (members.has(member) || !group.scene || !group.contains(member)) continue;
      members.add(member);
      this.#onChange(member, group, true);
    }
  }

  #look(group: Group): void {
    const members = this.#members.get(group) as Set<Member>;
    const present = group.scene ? group.getChildren() : [];
    for (const member of present) {
      if (members.has(member)) continue;
      members.add(member);
      this.#onChange(member, group, true);
    }
    if (members.size > present.length) {
      const staying = new Set(present);
      for (const member of members)
        if (!staying.has(member) && members.delete(member)) this.#onChange(member, group, false);
    }
    if (!group.scene) this.#members.delete(group);
  }
}
