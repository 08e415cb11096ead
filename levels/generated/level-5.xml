<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdYellow" />
<Bird type="BirdRed" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="RectFat" material="wood" x="-0.2391" y="-3.27" rotation="0" />
<Block type="RectFat" material="wood" x="0.6509" y="-3.27" rotation="0" />
<Block type="RectFat" material="wood" x="1.5409" y="-3.27" rotation="0" />
<Block type="RectFat" material="wood" x="2.4309" y="-3.27" rotation="0" />
<Block type="RectFat" material="ice" x="0.2059" y="-2.825" rotation="0" />
<Block type="RectFat" material="ice" x="1.0959" y="-2.825" rotation="0" />
<Block type="RectFat" material="ice" x="1.9859" y="-2.825" rotation="0" />
<Block type="RectFat" material="stone" x="0.6509" y="-2.38" rotation="0" />
<Block type="RectFat" material="stone" x="1.5409" y="-2.38" rotation="0" />
<Block type="RectFat" material="wood" x="1.0959" y="-1.935" rotation="0" />
<Block type="SquareSmall" material="stone" x="4.4155" y="-3.27" rotation="90" />
<Block type="SquareSmall" material="stone" x="4.4155" y="-2.825" rotation="90" />
<Block type="SquareTiny" material="stone" x="4.4155" y="-2.49" rotation="0" />
<Block type="SquareSmall" material="ice" x="7.3547" y="-3.27" rotation="90" />
<Block type="SquareSmall" material="ice" x="7.3547" y="-2.825" rotation="90" />
<Block type="CircleSmall" material="ice" x="7.3592" y="-2.385" rotation="0" />
<Pig type="BasicSmall" material="" x="5.8866" y="-3.277" rotation="0" />
<Pig type="BasicSmall" material="" x="1.0974" y="-1.497" rotation="0" />
</GameObjects>
</Level>
