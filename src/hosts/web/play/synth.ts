import { NOISE, type Note, SQUARE_WAVE } from '../../../core/sound.ts';

const MAX_GAIN = 0.07;
/** No more than this many notes from one frame are played, since more would only be noise. */
const MAX_NOTES = 24;
/** How long an idle speaker stays on after its last note, or the last key. */
const LINGER_MS = 2000;

/** Plays notes as a small speaker would. */
export class Synth {
  #context: AudioContext | undefined;
  #output: GainNode | undefined;
  #isIdle = false;
  /** When the last note ends, by the context's clock. */
  #quietAt = 0;
  #suspendTimer: ReturnType<typeof setTimeout> | undefined;

  play(notes: readonly Note[]): void {
    // Browsers allow no sound before the first key press or touch.
    if (notes.length === 0 || navigator.userActivation?.hasBeenActive === false) return;
    this.unlock();
    if (this.#context?.state === 'closed') return;
    for (const note of notes.slice(-MAX_NOTES)) this.#sound(this.#context as AudioContext, note);
    this.#suspendWhenQuiet();
  }

  /**
   * Safari starts sound only from inside a key press or touch, and again after a call or a locked
   * screen has interrupted it.
   */
  unlock(): void {
    this.#context ??= new AudioContext();
    // A request that comes during the interruption is refused, and the next press asks again.
    if (/suspended|interrupted/.test(this.#context.state)) this.#context.resume().catch(() => {});
    this.#suspendWhenQuiet();
  }

  /** A browser renders silence for as long as sound is on, so it is off while nothing plays. */
  setIdle(isIdle: boolean): void {
    this.#isIdle = isIdle;
    if (this.#context) this.unlock();
  }

  /** Cuts off what is sounding, and the rest of any tune. */
  silence(): void {
    this.#output?.disconnect();
    this.#output = undefined;
    this.#quietAt = 0;
    this.#suspendWhenQuiet();
  }

  close(): void {
    void this.#context?.close();
  }

  #suspendWhenQuiet(): void {
    const context = this.#context;
    clearTimeout(this.#suspendTimer);
    if (!context || !this.#isIdle) return;
    const ms = 1000 * Math.max(0, this.#quietAt - context.currentTime) + LINGER_MS;
    // A context that has been closed by then refuses to be suspended.
    this.#suspendTimer = setTimeout(() => context.suspend().catch(() => {}), ms);
  }

  #sound(context: AudioContext, { pitch, ms, instrument, volume, delayMs }: Note): void {
    if (volume <= 0 || ms <= 0) return;
    if (!this.#output) {
      this.#output = new GainNode(context, { gain: MAX_GAIN });
      this.#output.connect(context.destination);
    }
    const start = context.currentTime + delayMs / 1000;
    const end = start + ms / 1000;
    this.#quietAt = Math.max(this.#quietAt, end);
    const frequency = 440 * 2 ** ((pitch - 69) / 12);
    // General MIDI ends with drums and effects, and begins with strings that are struck or plucked.
    const noisy = instrument > NOISE - 12;
    const fades = noisy || instrument < 16 || (instrument >= 24 && instrument < 40);
    const source = noisy
      ? noise(context, frequency)
      : new OscillatorNode(context, { type: waveOf(instrument), frequency });

    const envelope = new GainNode(context, { gain: 0 });
    envelope.gain.setTargetAtTime(volume / 127, start, 0.001);
    if (fades) envelope.gain.setTargetAtTime(0, start + 0.005, ms / 2000);
    envelope.gain.setTargetAtTime(0, end, 0.005);
    source.connect(envelope).connect(this.#output);
    source.start(start);
    source.stop(end + 0.04);
  }
}

function waveOf(instrument: number): OscillatorType {
  if (instrument === SQUARE_WAVE) return 'square';
  return instrument >= 40 && instrument < 88 ? 'sawtooth' : 'triangle';
}

function noise(context: AudioContext, frequency: number): AudioBufferSourceNode {
  const buffer = new AudioBuffer({ length: 4096, sampleRate: 8000 });
  buffer.copyToChannel(
    Float32Array.from({ length: 4096 }, () => Math.random() * 2 - 1),
    0,
  );
  return new AudioBufferSourceNode(context, { buffer, loop: true, playbackRate: frequency / 260 });
}
