<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdBlue" />
<Bird type="BirdBlue" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="SquareSmall" material="wood" x="1.0603" y="-3.27" rotation="0" />
<Block type="SquareSmall" material="wood" x="1.5303" y="-3.27" rotation="0" />
<Block type="SquareSmall" material="wood" x="2.0003" y="-3.27" rotation="0" />
<Block type="SquareSmall" material="wood" x="2.4703" y="-3.27" rotation="0" />
<Block type="SquareSmall" material="wood" x="2.9403" y="-3.27" rotation="0" />
<Block type="SquareSmall" material="wood" x="1.2953" y="-2.825" rotation="0" />
<Block type="SquareSmall" material="wood" x="1.7653" y="-2.825" rotation="0" />
<Block type="SquareSmall" material="wood" x="2.2353" y="-2.825" rotation="0" />
<Block type="SquareSmall" material="wood" x="2.7053" y="-2.825" rotation="0" />
<Block type="SquareSmall" material="wood" x="1.5303" y="-2.38" rotation="0" />
<Block type="SquareSmall" material="wood" x="2.0003" y="-2.38" rotation="0" />
<Block type="SquareSmall" material="wood" x="2.4703" y="-2.38" rotation="0" />
<Block type="SquareSmall" material="stone" x="1.7653" y="-1.935" rotation="0" />
<Block type="SquareSmall" material="stone" x="2.2353" y="-1.935" rotation="0" />
<Block type="SquareSmall" material="wood" x="2.0003" y="-1.49" rotation="0" />
<Block type="RectFat" material="ice" x="4.8221" y="-3.06" rotation="90" />
<Block type="RectFat" material="ice" x="4.8221" y="-2.195" rotation="90" />
<Block type="CircleSmall" material="ice" x="4.8266" y="-1.545" rotation="0" />
<Block type="RectFat" material="ice" x="8.4427" y="-3.06" rotation="90" />
<Block type="RectFat" material="ice" x="8.4427" y="-2.195" rotation="90" />
<Block type="CircleSmall" material="ice" x="8.4472" y="-1.545" rotation="0" />
<Pig type="BasicSmall" material="" x="6.6339" y="-3.277" rotation="0" />
<Pig type="BasicSmall" material="" x="2.0018" y="-1.052" rotation="0" />
</GameObjects>
</Level>
