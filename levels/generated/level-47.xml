<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdRed" />
<Bird type="BirdRed" />
<Bird type="BirdBlue" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Platform type="Platform" material="" x="-1.1075" y="-3.2064" rotation="45" scaleX="2.5949" scaleY="1.2974" />
<Platform type="Platform" material="" x="0.5128" y="-3.5" rotation="0" scaleX="4.146" scaleY="3.6697" />
<Block type="RectSmall" material="wood" x="-0.2022" y="-1.8857" rotation="90" />
<Block type="RectSmall" material="wood" x="1.1778" y="-1.8857" rotation="90" />
<Block type="RectMedium" material="wood" x="0.4878" y="-1.3357" rotation="0" />
<Block type="CircleSmall" material="wood" x="-0.1127" y="-1.0007" rotation="0" />
<Block type="CircleSmall" material="wood" x="1.0973" y="-1.0007" rotation="0" />
<Block type="RectFat" material="stone" x="3.1184" y="-3.06" rotation="90" />
<Block type="RectFat" material="stone" x="3.1184" y="-2.195" rotation="90" />
<Block type="SquareTiny" material="stone" x="3.1184" y="-1.65" rotation="0" />
<Block type="RectFat" material="ice" x="5.72" y="-3.06" rotation="90" />
<Block type="RectFat" material="ice" x="5.72" y="-2.195" rotation="90" />
<Block type="SquareTiny" material="ice" x="5.72" y="-1.65" rotation="0" />
<Block type="RectFat" material="stone" x="7.1741" y="-3.06" rotation="90" />
<Block type="RectFat" material="stone" x="8.7241" y="-3.06" rotation="90" />
<Block type="RectBig" material="stone" x="7.9491" y="-2.51" rotation="0" />
<Block type="RectSmall" material="wood" x="7.0691" y="-1.96" rotation="90" />
<Block type="RectSmall" material="wood" x="8.8291" y="-1.96" rotation="90" />
<Block type="RectBig" material="wood" x="7.9491" y="-1.41" rotation="0" />
<Block type="SquareTiny" material="wood" x="7.1541" y="-1.18" rotation="0" />
<Block type="SquareTiny" material="wood" x="8.7441" y="-1.18" rotation="0" />
<Pig type="BasicBig" material="" x="4.4192" y="-3" rotation="0" />
<Pig type="BasicSmall" material="" x="7.9506" y="-2.177" rotation="0" />
<Pig type="BasicSmall" material="" x="7.9506" y="-3.277" rotation="0" />
<TNT type="" material="" x="0.4878" y="-1.9807" rotation="0" />
</GameObjects>
</Level>
