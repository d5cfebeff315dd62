// Decodes the scene's sounds, and plays them in step with the playhead.

import { RATE } from "../model/basics.ts";
import type { Sound } from "../model/replies.ts";
import { type State, sceneQuery, type Waveform } from "../model/state.ts";
import type { Store } from "../model/store.ts";
import type { Client } from "./client.ts";
import { coalesce } from "./pacing.ts";

const SAMPLE_RATE = 48_000;
/** Sounds are handed to the audio clock this early, so that a late animation frame does not make them late. */
const LEAD_SECONDS = 0.08;

function waveformOf(buffer: AudioBuffer): Waveform {
  const peaks = new Float32Array(Math.ceil(buffer.duration * 1000));
  for (let channel = 0; channel < buffer.numberOfChannels; channel++) {
    buffer.getChannelData(channel).forEach((sample, i) => {
      const ms = Math.floor((i * 1000) / buffer.sampleRate);
      peaks[ms] = Math.max(peaks[ms], Math.abs(sample));
    });
  }
  return peaks;
}

const isAudible = ({ playing, muted, timeline }: State): boolean => playing && !muted && Boolean(timeline?.sounds);

export class Speaker {
  private readonly buffers = new Map<string, AudioBuffer>();
  private readonly voices = new Set<AudioBufferSourceNode>();
  /** WebKit lets a context sound only if it was made or resumed during a click or a key, so `wake` does that as playing begins. */
  private context: AudioContext | null = null;
  /** The frame up to which sounds have been begun, or null if playing has just started or been interrupted. */
  private begunTo: number | null = null;

  constructor(
    private readonly store: Store,
    private readonly client: Client,
  ) {
    const decodeSoon = coalesce(() => this.decodeNew());
    store.subscribe((state, before) => {
      if (state.timeline !== before.timeline) decodeSoon();
      if (isAudible(state) && !isAudible(before)) this.wake(); // the store tells of a command before its event is over
      if (
        state.muted !== before.muted ||
        state.speed !== before.speed ||
        state.timeline !== before.timeline ||
        state.waveforms !== before.waveforms
      )
        this.hush();
    });
  }

  /** Begins the sounds that are due. Playback calls it in each animation frame, with the frame and its fraction. */
  playAt(position: number): void {
    const { timeline, muted, speed } = this.store.state;
    if (muted || !timeline?.sounds) return;
    const reach = Math.min(position + LEAD_SECONDS * RATE * speed, timeline.last);
    for (const sound of timeline.sounds) {
      for (const frame of sound.frames) if (frame <= reach && frame > (this.begunTo ?? -1)) this.begin(sound, (frame - position) / RATE);
    }
    this.begunTo = reach;
  }

  /** Has the sounds begin again as a loop comes round. What is sounding rings out. */
  rewind(): void {
    this.begunTo = null;
  }

  hush(): void {
    for (const voice of this.voices) voice.stop();
    this.voices.clear();
    this.begunTo = null;
  }

  private wake(): void {
    this.context ??= new AudioContext();
    void this.context.resume();
  }

  /** `due` is the seconds of the scene until the sound begins. If that has passed, the rest of it is played. */
  private begin({ version }: Sound, due: number): void {
    const { context } = this;
    const buffer = this.buffers.get(version);
    if (!context || !buffer || -due >= buffer.duration) return;
    const { speed } = this.store.state;
    const voice = new AudioBufferSourceNode(context, { buffer, playbackRate: speed });
    voice.connect(context.destination);
    voice.onended = () => this.voices.delete(voice);
    voice.start(context.currentTime + Math.max(due / speed - (context.outputLatency ?? 0), 0), Math.max(-due, 0));
    this.voices.add(voice);
  }

  private async decodeNew(): Promise<void> {
    const { state } = this.store;
    for (const { name, version } of state.timeline?.sounds ?? []) {
      if (this.store.state.waveforms.has(version)) continue;
      const answer = await this.client.ask(
        { get: "sound", name },
        new URLSearchParams(sceneQuery(state)),
        (response) => response.arrayBuffer(),
        this.client.whileInScene,
      );
      if (answer.kind !== "reply") continue;
      const buffer = await new OfflineAudioContext(1, 1, SAMPLE_RATE).decodeAudioData(answer.body).catch(() => null);
      if (buffer) this.buffers.set(version, buffer);
      this.store.run(({ waveforms }) => ({ waveforms: new Map(waveforms).set(version, buffer && waveformOf(buffer)) }));
    }
  }
}
