<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdBlue" />
<Bird type="BirdYellow" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="SquareSmall" material="stone" x="-1.1423" y="-3.27" rotation="90" />
<Block type="SquareSmall" material="stone" x="-1.1423" y="-2.825" rotation="90" />
<Block type="SquareSmall" material="stone" x="-1.1423" y="-2.38" rotation="90" />
<Block type="CircleSmall" material="stone" x="-1.1378" y="-1.94" rotation="0" />
<Block type="SquareSmall" material="ice" x="1.3227" y="-3.27" rotation="90" />
<Block type="SquareSmall" material="ice" x="1.3227" y="-2.825" rotation="90" />
<Block type="SquareSmall" material="ice" x="1.3227" y="-2.38" rotation="90" />
<Block type="SquareTiny" material="ice" x="1.3227" y="-2.045" rotation="0" />
<Block type="RectFat" material="ice" x="2.7776" y="-3.27" rotation="0" />
<Block type="RectFat" material="ice" x="3.6676" y="-3.27" rotation="0" />
<Block type="RectFat" material="ice" x="4.5576" y="-3.27" rotation="0" />
<Block type="RectFat" material="ice" x="5.4476" y="-3.27" rotation="0" />
<Block type="RectFat" material="stone" x="3.2226" y="-2.825" rotation="0" />
<Block type="RectFat" material="stone" x="4.1126" y="-2.825" rotation="0" />
<Block type="RectFat" material="stone" x="5.0026" y="-2.825" rotation="0" />
<Block type="RectFat" material="wood" x="3.6676" y="-2.38" rotation="0" />
<Block type="RectFat" material="wood" x="4.5576" y="-2.38" rotation="0" />
<Block type="RectFat" material="stone" x="4.1126" y="-1.935" rotation="0" />
<Pig type="BasicSmall" material="" x="4.1141" y="-1.497" rotation="0" />
<Pig type="BasicSmall" material="" x="0.0917" y="-3.277" rotation="0" />
</GameObjects>
</Level>
