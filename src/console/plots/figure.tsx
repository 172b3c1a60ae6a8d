import { plot, type PlotOptions, type ScaleOptions } from '@observablehq/plot';
import { useEffect, useRef, useState } from 'react';
import { count } from '../parts/format.js';

export const ACCENT = 'var(--series-1)';
export const WARM = 'var(--series-2)';
export const FAINT = 'var(--muted)';
export const seriesColour = (at: number): string => `var(--series-${(at % 8) + 1})`;

/** An axis of shares. */
export const percentAxis = (label: string | null) => ({
  label,
  tickFormat: '~%',
  ticks: 5,
  grid: true,
  nice: true,
});

/** A logarithmic axis of counts, with room on both sides even where they are all alike. */
export function sizeAxis(label: string, sizes: readonly number[]): ScaleOptions {
  const [least, most] = [Math.min(...sizes) / 1.5, Math.max(...sizes) * 1.5];
  const steps = most / least > 300 ? [1] : most / least > 10 ? [1, 2, 5] : [1, 2, 3, 4, 5, 7];
  const ticks = Array.from({ length: 8 }, (_, power) => steps.map((step) => step * 10 ** power)).flat();
  return {
    label,
    type: 'log',
    domain: [least, most],
    grid: true,
    ticks: ticks.filter((tick) => tick >= least && tick <= most),
    tickFormat: (tick: number) => count(tick),
  };
}

interface FigureProps {
  /** What it shows, for those who cannot see it. */
  readonly label: string;
  readonly draw: (width: number) => PlotOptions;
  /** Each series' name and colour. */
  readonly legend?: readonly (readonly [name: string, colour: string])[];
  /** Gets the datum whose tip is showing. */
  readonly onPick?: (datum: never) => void;
}

const LAYOUT: PlotOptions = { height: 300, marginTop: 30, marginRight: 24, marginBottom: 42, marginLeft: 54 };

export function Figure({ label, draw, legend = [], onPick }: FigureProps) {
  const holder = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);

  useEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => setWidth(Math.floor(contentRect.width)));
    observer.observe(holder.current as Element);
    return () => observer.disconnect();
  }, []);

  useEffect(() => {
    if (width === 0) return;
    const drawing = plot({ ...LAYOUT, width, ...draw(width) });
    // The content security policy forbids Plot's own style sheet, so ours has its rules.
    drawing.querySelector('style')?.remove();
    drawing.setAttribute('aria-hidden', 'true');
    // A second click unsticks the tip and clears the value, so the last one is kept.
    let pointed: unknown;
    drawing.addEventListener('pointerdown', () => (pointed = drawing.value as unknown), { capture: true });
    drawing.addEventListener('click', () => {
      const picked: unknown = drawing.value ?? pointed;
      if (picked) onPick?.(picked as never);
    });
    holder.current?.replaceChildren(drawing);
  }, [width, draw, onPick]);

  return (
    <figure>
      {legend.length > 0 && (
        <ul className="legend">
          {legend.map(([name, colour]) => (
            <li key={name}>
              <span style={{ background: colour }} />
              {name}
            </li>
          ))}
        </ul>
      )}
      <div
        ref={holder}
        className={onPick ? 'plot pickable' : 'plot'}
        role="img"
        aria-label={label}
        tabIndex={0}
      />
    </figure>
  );
}
