<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdWhite" />
<Bird type="BirdBlack" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="RectSmall" material="wood" x="-0.4368" y="-3.06" rotation="90" />
<Block type="RectSmall" material="wood" x="0.9432" y="-3.06" rotation="90" />
<Block type="RectMedium" material="wood" x="0.2532" y="-2.51" rotation="0" />
<Block type="RectSmall" material="ice" x="1.2732" y="-3.06" rotation="90" />
<Block type="RectSmall" material="ice" x="2.6532" y="-3.06" rotation="90" />
<Block type="RectMedium" material="wood" x="1.9632" y="-2.51" rotation="0" />
<Block type="RectTiny" material="stone" x="0.4182" y="-2.17" rotation="90" />
<Block type="RectTiny" material="stone" x="0.4182" y="-1.725" rotation="90" />
<Block type="RectTiny" material="stone" x="1.7982" y="-2.17" rotation="90" />
<Block type="RectTiny" material="stone" x="1.7982" y="-1.725" rotation="90" />
<Block type="RectMedium" material="stone" x="1.1082" y="-1.385" rotation="0" />
<Block type="RectTiny" material="wood" x="0.5032" y="-1.045" rotation="90" />
<Block type="RectTiny" material="wood" x="1.7132" y="-1.045" rotation="90" />
<Platform type="Platform" material="" x="4.6207" y="-3.1794" rotation="45" scaleX="2.8341" scaleY="1.4171" />
<Platform type="Platform" material="" x="6.977" y="-3.5" rotation="0" scaleX="6.3615" scaleY="4.0081" />
<Block type="SquareSmall" material="wood" x="6.177" y="-1.9874" rotation="0" />
<Block type="SquareSmall" material="wood" x="6.177" y="-1.5424" rotation="0" />
<Block type="SquareSmall" material="wood" x="7.727" y="-1.9874" rotation="0" />
<Block type="SquareSmall" material="wood" x="7.727" y="-1.5424" rotation="0" />
<Block type="RectBig" material="wood" x="6.952" y="-1.2024" rotation="0" />
<Block type="RectFat" material="ice" x="6.177" y="-0.6524" rotation="90" />
<Block type="RectFat" material="ice" x="7.727" y="-0.6524" rotation="90" />
<Block type="RectBig" material="ice" x="6.952" y="-0.1024" rotation="0" />
<Block type="SquareSmall" material="stone" x="6.177" y="0.2376" rotation="0" />
<Block type="SquareSmall" material="stone" x="6.177" y="0.6826" rotation="0" />
<Block type="SquareSmall" material="stone" x="7.727" y="0.2376" rotation="0" />
<Block type="SquareSmall" material="stone" x="7.727" y="0.6826" rotation="0" />
<Block type="RectBig" material="wood" x="6.952" y="1.0226" rotation="0" />
<Block type="RectTiny" material="wood" x="6.157" y="1.3626" rotation="90" />
<Block type="RectTiny" material="wood" x="7.747" y="1.3626" rotation="90" />
<Pig type="BasicSmall" material="" x="1.1097" y="-2.177" rotation="0" />
<Pig type="BasicMedium" material="" x="1.9632" y="-3.105" rotation="0" />
<TNT type="" material="" x="0.2532" y="-3.155" rotation="0" />
</GameObjects>
</Level>
