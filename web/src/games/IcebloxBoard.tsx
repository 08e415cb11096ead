import type { Mover, Picture } from "../engine/protocol.ts";

const [ROCK, ICE, ICED_COIN] = [1, 2, 3];

// All is drawn in a cell that spans -10 to 10.
const at = (x: number, y: number) => `translate(${20 * x + 10} ${20 * y + 10})`;

function Tile({ x, y, ground, cracked }: { x: number; y: number; ground: number; cracked: number }) {
  const isIce = ground === ICE || ground === ICED_COIN;
  return (
    <g transform={at(x, y)}>
      {ground === ROCK && (
        <>
          <path d="M-9 6-8-4-3-9 5-8 9-2 8 8-4 9Z" fill="#66717f" />
          <path d="M-8-4-3-9 5-8 2-2-4 0Z" fill="#8591a0" />
        </>
      )}
      {isIce && (
        <rect
          x={-9.3}
          y={-9.3}
          width={18.6}
          height={18.6}
          rx={2.5}
          fill="#a5e0f7"
          stroke="#e2f6fe"
          stroke-width={0.6}
        />
      )}
      {ground >= ICED_COIN && <circle r={5.2} fill="#f7c531" stroke="#b5850a" stroke-width={1.2} />}
      {isIce && <path d="M-6.5-2-2-6.5M-6.5 2 2-6.5" stroke="#fff" stroke-width={1} opacity={0.7} />}
      {cracked > 0 && (
        <path
          d="M0 0-4-3-5-9M0 0 5-4 9-3M0 0 2 5-1 9M0 0-6 3-9 2M2 5 8 7"
          fill="none"
          stroke="#1d5573"
          stroke-width={0.4 + cracked}
          opacity={0.4 + 0.6 * cracked}
        />
      )}
    </g>
  );
}

function Penguin({ x, y, facing: [across, down] }: Mover) {
  return (
    <g transform={at(x, y)}>
      <path d="M-6 8.5h4m4 0h4" stroke="#f7931e" stroke-width={2} />
      <ellipse rx={7} ry={8.6} fill="#11161d" stroke="#c8d6e5" stroke-width={0.6} />
      {down >= 0 && (
        <g transform={`translate(${2.4 * across} 0)`}>
          <ellipse cy={3} rx={4.4} ry={5} fill="#fff" />
          <path d="M-2-4.6h0m4 0h0" stroke="#fff" stroke-width={2.2} />
          <path d={across ? `M0-3.4 ${7 * across}-2.2 0-1Z` : "M-2-3 0 0 2-3Z"} fill="#f7931e" />
        </g>
      )}
    </g>
  );
}

export function IcebloxBoard({ picture }: { picture: Picture }) {
  const [width, height] = picture.size;
  return (
    <svg viewBox={`0 0 ${20 * width} ${20 * height}`} stroke-linecap="round" stroke-linejoin="round" aria-hidden="true">
      <pattern id="floor" width={40} height={40} patternUnits="userSpaceOnUse">
        <path d="M0 0h40v40H0Z" fill="#16293d" />
        <path d="M0 0h20v40h20V20H0Z" fill="#192e44" />
      </pattern>
      <rect width="100%" height="100%" fill="url(#floor)" />
      {picture.tiles.map(([x, y, ground, cracked]) => (
        <Tile key={`${x} ${y}`} x={x} y={y} ground={ground} cracked={cracked} />
      ))}
      <polyline
        points={picture.path.map(([x, y]) => `${20 * x + 10},${20 * y + 10}`).join(" ")}
        fill="none"
        stroke="#ff7ac0"
        stroke-width={1.6}
        stroke-dasharray="0.1 4"
      />
      {picture.blocks.map((block, i) => (
        <Tile key={i} {...block} cracked={0} />
      ))}
      <g opacity={picture.isCaught ? 0.35 : 1}>
        <Penguin {...picture.penguin} />
      </g>
      {picture.flames.map(({ x, y }, i) => (
        <g key={i} transform={at(x, y)}>
          <path d="M0 9C-9 9-8 0-5-4l2 3c0-4 2-7 4-9 0 4 6 7 6 12 0 4-3 7-7 7Z" fill="#f4511e" />
          <path d="M0 8C-5 8-4 2 0-1c4 3 5 9 0 9Z" fill="#ffd54a" />
        </g>
      ))}
    </svg>
  );
}
