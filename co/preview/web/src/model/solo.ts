// A solo: one state of a rig that is shown alone, while the rest of the scene is held still. solo.go plays it.

import { RATE, toSeconds } from "./basics.ts";
import type { Parameter } from "./link.ts";

/** Stands for the rest pose in place of a state's name. */
export const REST = "";

export interface Solo {
  rig: string;
  state: string;
  /** The frame at which the scene is held. */
  held: number;
}

export const clipOf = ({ rig, state }: { rig: string; state: string }): string => `${rig}/${state}`;

export const soloParameters = (solo: Solo | null): Parameter[] =>
  solo ? Object.entries({ rig: solo.rig, state: solo.state, held: toSeconds(solo.held) }) : [];

export function soloInLink(parameters: Parameter[]): Solo | null {
  const { rig, state = REST, held } = Object.fromEntries(parameters) as Partial<Record<string, string>>;
  return rig ? { rig, state, held: Math.max(Math.round(Number(held) * RATE) || 0, 0) } : null;
}
