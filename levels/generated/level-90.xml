<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdYellow" />
<Bird type="BirdWhite" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="RectMedium" material="stone" x="-0.1303" y="-2.645" rotation="90" />
<Block type="RectMedium" material="stone" x="1.6297" y="-2.645" rotation="90" />
<Block type="RectBig" material="stone" x="0.7497" y="-1.68" rotation="0" />
<Block type="CircleSmall" material="stone" x="-0.0408" y="-1.345" rotation="0" />
<Block type="CircleSmall" material="stone" x="1.5492" y="-1.345" rotation="0" />
<Block type="RectFat" material="wood" x="3.4085" y="-3.27" rotation="0" />
<Block type="RectFat" material="wood" x="4.2985" y="-3.27" rotation="0" />
<Block type="RectFat" material="wood" x="5.1885" y="-3.27" rotation="0" />
<Block type="RectFat" material="wood" x="6.0785" y="-3.27" rotation="0" />
<Block type="RectFat" material="wood" x="3.8535" y="-2.825" rotation="0" />
<Block type="RectFat" material="wood" x="4.7435" y="-2.825" rotation="0" />
<Block type="RectFat" material="wood" x="5.6335" y="-2.825" rotation="0" />
<Block type="RectFat" material="stone" x="4.2985" y="-2.38" rotation="0" />
<Block type="RectFat" material="stone" x="5.1885" y="-2.38" rotation="0" />
<Block type="RectFat" material="ice" x="4.7435" y="-1.935" rotation="0" />
<Platform type="Platform" material="" x="4.7685" y="0.1391" rotation="0" scaleX="6.2457" scaleY="0.4688" />
<Pig type="BasicSmall" material="" x="0.7512" y="-3.277" rotation="0" />
<Pig type="BasicSmall" material="" x="4.745" y="-1.497" rotation="0" />
</GameObjects>
</Level>
