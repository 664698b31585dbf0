import { NAME_LENGTH, ranking, rankOf, withScore, type HighScore } from '../storage/high-scores.js';
import { hasReached, withMilestone } from '../storage/milestones.js';
import type { Profile } from '../storage/profile.js';
import type { Match } from './match.js';

/** Keeps one game's place in the high scores, and the milestones that it reaches. */
export class ScoreKeeper {
  /** The mode's best score when this game began. */
  readonly previousBest: number | undefined;
  private readonly date = new Date().toISOString();

  constructor(
    private readonly match: Pick<Match, 'setup' | 'standing'>,
    private readonly profile: Profile,
  ) {
    this.previousBest = ranking(profile.scores.value, match.setup.mode).at(0)?.score;
  }

  get rank(): number | undefined {
    return rankOf(this.profile.scores.value, this.entry);
  }

  /** Can be called at any time, and again: the game has one entry. */
  save(): void {
    const { entry } = this;
    if (entry.score > 0) this.profile.scores.update((scores) => withScore(scores, entry));
  }

  rename(typed: string): void {
    const name = [...typed.trim()].slice(0, NAME_LENGTH).join('');
    this.profile.settings.update((settings) => ({ ...settings, name }));
    this.save();
  }

  /** Returns whether this is the first time in any game. */
  reach(milestone: string): boolean {
    if (hasReached(this.profile.milestones.value, milestone)) return false;
    const date = new Date().toISOString();
    this.profile.milestones.update((milestones) => withMilestone(milestones, milestone, date));
    return true;
  }

  private get entry(): HighScore {
    const { setup, standing } = this.match;
    return { name: this.profile.settings.value.name, mode: setup.mode, seed: setup.seed, ...standing, date: this.date };
  }
}
