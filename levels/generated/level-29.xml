<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdYellow" />
<Bird type="BirdYellow" />
<Bird type="BirdWhite" />
<Bird type="BirdRed" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="RectSmall" material="wood" x="-1.4687" y="-3.06" rotation="90" />
<Block type="RectSmall" material="wood" x="0.2913" y="-3.06" rotation="90" />
<Block type="RectBig" material="ice" x="-0.5887" y="-2.51" rotation="0" />
<Block type="SquareSmall" material="ice" x="-1.3637" y="-2.17" rotation="0" />
<Block type="SquareSmall" material="ice" x="-1.3637" y="-1.725" rotation="0" />
<Block type="SquareSmall" material="ice" x="0.1863" y="-2.17" rotation="0" />
<Block type="SquareSmall" material="ice" x="0.1863" y="-1.725" rotation="0" />
<Block type="RectBig" material="wood" x="-0.5887" y="-1.385" rotation="0" />
<Block type="Triangle" material="stone" x="-0.5957" y="-0.85" rotation="0" />
<Block type="RectMedium" material="stone" x="2.5463" y="-2.645" rotation="90" />
<Block type="RectMedium" material="stone" x="3.9263" y="-2.645" rotation="90" />
<Block type="RectMedium" material="stone" x="3.2363" y="-1.68" rotation="0" />
<Block type="RectMedium" material="stone" x="4.2563" y="-2.645" rotation="90" />
<Block type="RectMedium" material="stone" x="5.6363" y="-2.645" rotation="90" />
<Block type="RectMedium" material="stone" x="4.9463" y="-1.68" rotation="0" />
<Block type="RectSmall" material="stone" x="3.4013" y="-1.13" rotation="90" />
<Block type="RectSmall" material="stone" x="4.7813" y="-1.13" rotation="90" />
<Block type="RectMedium" material="ice" x="4.0913" y="-0.58" rotation="0" />
<Block type="RectTiny" material="stone" x="3.4863" y="-0.24" rotation="90" />
<Block type="RectTiny" material="stone" x="4.6963" y="-0.24" rotation="90" />
<Block type="RectMedium" material="stone" x="6.7494" y="-2.645" rotation="90" />
<Block type="RectMedium" material="stone" x="8.1294" y="-2.645" rotation="90" />
<Block type="RectMedium" material="wood" x="7.4394" y="-1.68" rotation="0" />
<Block type="Circle" material="wood" x="7.4394" y="-1.18" rotation="0" />
<Platform type="Platform" material="" x="7.4644" y="0.5705" rotation="0" scaleX="3.4018" scaleY="0.4688" />
<Pig type="BasicSmall" material="" x="4.0928" y="-0.247" rotation="0" />
<Pig type="BasicSmall" material="" x="4.0928" y="-1.347" rotation="0" />
<Pig type="BasicSmall" material="" x="3.2378" y="-3.277" rotation="0" />
<Pig type="BasicBig" material="" x="7.4394" y="-3" rotation="0" />
<TNT type="" material="" x="4.9463" y="-3.155" rotation="0" />
</GameObjects>
</Level>
