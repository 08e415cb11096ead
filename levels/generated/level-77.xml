<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdRed" />
<Bird type="BirdBlue" />
<Bird type="BirdYellow" />
<Bird type="BirdBlack" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="RectMedium" material="wood" x="-1.4605" y="-2.645" rotation="90" />
<Block type="RectMedium" material="wood" x="0.2995" y="-2.645" rotation="90" />
<Block type="RectBig" material="wood" x="-0.5805" y="-1.68" rotation="0" />
<Block type="RectTiny" material="wood" x="-1.4605" y="-1.34" rotation="90" />
<Block type="RectTiny" material="wood" x="-1.4605" y="-0.895" rotation="90" />
<Block type="RectTiny" material="wood" x="0.2995" y="-1.34" rotation="90" />
<Block type="RectTiny" material="wood" x="0.2995" y="-0.895" rotation="90" />
<Block type="RectBig" material="wood" x="-0.5805" y="-0.555" rotation="0" />
<Block type="SquareHole" material="wood" x="-0.5805" y="-0.01" rotation="0" />
<Platform type="Platform" material="" x="-0.5555" y="1.2951" rotation="0" scaleX="4.421" scaleY="0.4688" />
<Block type="RectFat" material="wood" x="2.891" y="-3.06" rotation="90" />
<Block type="RectFat" material="wood" x="4.441" y="-3.06" rotation="90" />
<Block type="RectBig" material="wood" x="3.666" y="-2.51" rotation="0" />
<Block type="RectSmall" material="stone" x="2.786" y="-1.96" rotation="90" />
<Block type="RectSmall" material="stone" x="4.546" y="-1.96" rotation="90" />
<Block type="RectBig" material="wood" x="3.666" y="-1.41" rotation="0" />
<Block type="SquareSmall" material="wood" x="2.891" y="-1.07" rotation="0" />
<Block type="SquareSmall" material="wood" x="2.891" y="-0.625" rotation="0" />
<Block type="SquareSmall" material="wood" x="4.441" y="-1.07" rotation="0" />
<Block type="SquareSmall" material="wood" x="4.441" y="-0.625" rotation="0" />
<Block type="RectBig" material="wood" x="3.666" y="-0.285" rotation="0" />
<Block type="RectTiny" material="ice" x="2.871" y="0.055" rotation="90" />
<Block type="RectTiny" material="ice" x="4.461" y="0.055" rotation="90" />
<Platform type="Platform" material="" x="3.691" y="1.2323" rotation="0" scaleX="5.6107" scaleY="0.4688" />
<Block type="RectFat" material="stone" x="2.776" y="1.6123" rotation="0" />
<Block type="RectFat" material="stone" x="3.666" y="1.6123" rotation="0" />
<Block type="RectFat" material="stone" x="4.556" y="1.6123" rotation="0" />
<Block type="RectFat" material="stone" x="3.221" y="2.0573" rotation="0" />
<Block type="RectFat" material="stone" x="4.111" y="2.0573" rotation="0" />
<Block type="RectFat" material="stone" x="3.666" y="2.5023" rotation="0" />
<Block type="RectSmall" material="wood" x="7.332" y="-3.06" rotation="90" />
<Block type="RectSmall" material="wood" x="8.712" y="-3.06" rotation="90" />
<Block type="RectMedium" material="wood" x="8.022" y="-2.51" rotation="0" />
<Block type="RectTiny" material="wood" x="7.417" y="-2.17" rotation="90" />
<Block type="RectTiny" material="wood" x="8.627" y="-2.17" rotation="90" />
<Pig type="BasicSmall" material="" x="3.6675" y="-3.277" rotation="0" />
<Pig type="BasicSmall" material="" x="3.6675" y="-2.177" rotation="0" />
<Pig type="BasicMedium" material="" x="8.022" y="-3.105" rotation="0" />
<Pig type="BasicMedium" material="" x="3.666" y="-0.905" rotation="0" />
<TNT type="" material="" x="-0.5805" y="-1.225" rotation="0" />
</GameObjects>
</Level>
