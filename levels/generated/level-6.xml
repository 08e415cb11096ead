<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdWhite" />
<Bird type="BirdWhite" />
<Bird type="BirdBlack" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="RectSmall" material="wood" x="-2.5691" y="-3.06" rotation="90" />
<Block type="RectSmall" material="wood" x="-1.1891" y="-3.06" rotation="90" />
<Block type="RectMedium" material="wood" x="-1.8791" y="-2.51" rotation="0" />
<Block type="RectSmall" material="wood" x="-0.8591" y="-3.06" rotation="90" />
<Block type="RectSmall" material="wood" x="0.5209" y="-3.06" rotation="90" />
<Block type="RectMedium" material="stone" x="-0.1691" y="-2.51" rotation="0" />
<Block type="RectFat" material="wood" x="-1.6091" y="-1.96" rotation="90" />
<Block type="RectFat" material="wood" x="-0.4391" y="-1.96" rotation="90" />
<Block type="RectMedium" material="wood" x="-1.0241" y="-1.41" rotation="0" />
<Block type="Triangle" material="wood" x="-1.0311" y="-0.875" rotation="0" />
<Block type="RectTiny" material="wood" x="3.4641" y="-3.27" rotation="90" />
<Block type="RectTiny" material="wood" x="3.4641" y="-2.825" rotation="90" />
<Block type="RectTiny" material="wood" x="5.2241" y="-3.27" rotation="90" />
<Block type="RectTiny" material="wood" x="5.2241" y="-2.825" rotation="90" />
<Block type="RectBig" material="wood" x="4.3441" y="-2.485" rotation="0" />
<Block type="RectSmall" material="ice" x="3.4641" y="-1.935" rotation="90" />
<Block type="RectSmall" material="ice" x="5.2241" y="-1.935" rotation="90" />
<Block type="RectBig" material="stone" x="4.3441" y="-1.385" rotation="0" />
<Block type="RectSmall" material="wood" x="3.4641" y="-0.835" rotation="90" />
<Block type="RectSmall" material="wood" x="5.2241" y="-0.835" rotation="90" />
<Block type="RectBig" material="wood" x="4.3441" y="-0.285" rotation="0" />
<Block type="Triangle" material="wood" x="4.3371" y="0.25" rotation="0" />
<Block type="RectFat" material="stone" x="7.3621" y="-3.06" rotation="90" />
<Block type="CircleSmall" material="stone" x="7.3666" y="-2.41" rotation="0" />
<Block type="RectFat" material="ice" x="9.285" y="-3.06" rotation="90" />
<Block type="SquareTiny" material="ice" x="9.285" y="-2.515" rotation="0" />
<Platform type="Platform" material="" x="8.3486" y="-0.9915" rotation="0" scaleX="3.9108" scaleY="0.4688" />
<Block type="RectTiny" material="wood" x="7.4436" y="-0.6115" rotation="90" />
<Block type="RectTiny" material="wood" x="7.4436" y="-0.1665" rotation="90" />
<Block type="RectTiny" material="wood" x="9.2036" y="-0.6115" rotation="90" />
<Block type="RectTiny" material="wood" x="9.2036" y="-0.1665" rotation="90" />
<Block type="RectBig" material="wood" x="8.3236" y="0.1735" rotation="0" />
<Block type="RectSmall" material="stone" x="7.4436" y="0.7235" rotation="90" />
<Block type="RectSmall" material="stone" x="9.2036" y="0.7235" rotation="90" />
<Block type="RectBig" material="stone" x="8.3236" y="1.2735" rotation="0" />
<Block type="RectTiny" material="wood" x="7.5286" y="1.6135" rotation="90" />
<Block type="RectTiny" material="wood" x="9.1186" y="1.6135" rotation="90" />
<Pig type="BasicSmall" material="" x="-0.1676" y="-3.277" rotation="0" />
<Pig type="BasicSmall" material="" x="-1.0226" y="-2.177" rotation="0" />
<Pig type="BasicMedium" material="" x="8.3236" y="-3.105" rotation="0" />
<TNT type="" material="" x="8.3236" y="-0.4965" rotation="0" />
<TNT type="" material="" x="-1.8791" y="-3.155" rotation="0" />
</GameObjects>
</Level>
