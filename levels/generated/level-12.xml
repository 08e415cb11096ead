<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdWhite" />
<Bird type="BirdBlue" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="SquareSmall" material="stone" x="-0.7888" y="-3.27" rotation="0" />
<Block type="SquareSmall" material="stone" x="-0.7888" y="-2.825" rotation="0" />
<Block type="SquareSmall" material="stone" x="0.7612" y="-3.27" rotation="0" />
<Block type="SquareSmall" material="stone" x="0.7612" y="-2.825" rotation="0" />
<Block type="RectBig" material="stone" x="-0.0138" y="-2.485" rotation="0" />
<Block type="SquareSmall" material="stone" x="-0.7888" y="-2.145" rotation="0" />
<Block type="SquareSmall" material="stone" x="-0.7888" y="-1.7" rotation="0" />
<Block type="SquareSmall" material="stone" x="0.7612" y="-2.145" rotation="0" />
<Block type="SquareSmall" material="stone" x="0.7612" y="-1.7" rotation="0" />
<Block type="RectBig" material="stone" x="-0.0138" y="-1.36" rotation="0" />
<Block type="RectSmall" material="ice" x="-0.8938" y="-0.81" rotation="90" />
<Block type="RectSmall" material="ice" x="0.8662" y="-0.81" rotation="90" />
<Block type="RectBig" material="ice" x="-0.0138" y="-0.26" rotation="0" />
<Block type="CircleSmall" material="stone" x="-0.8043" y="0.075" rotation="0" />
<Block type="CircleSmall" material="stone" x="0.7857" y="0.075" rotation="0" />
<Platform type="Platform" material="" x="0.0112" y="1.7086" rotation="0" scaleX="4.8973" scaleY="0.4688" />
<Block type="SquareHole" material="stone" x="-0.8938" y="2.2936" rotation="0" />
<Block type="SquareHole" material="stone" x="-0.0138" y="2.2936" rotation="0" />
<Block type="SquareHole" material="stone" x="0.8662" y="2.2936" rotation="0" />
<Block type="SquareHole" material="wood" x="-0.4538" y="3.1486" rotation="0" />
<Block type="SquareHole" material="wood" x="0.4262" y="3.1486" rotation="0" />
<Block type="SquareHole" material="wood" x="-0.0138" y="4.0036" rotation="0" />
<Platform type="Platform" material="" x="2.5378" y="-3.298" rotation="45" scaleX="1.7854" scaleY="0.8927" />
<Platform type="Platform" material="" x="3.8738" y="-3.5" rotation="0" scaleX="3.5437" scaleY="2.525" />
<Block type="RectFat" material="stone" x="3.2638" y="-2.252" rotation="90" />
<Block type="RectFat" material="stone" x="4.4338" y="-2.252" rotation="90" />
<Block type="RectMedium" material="stone" x="3.8488" y="-1.702" rotation="0" />
<Block type="RectTiny" material="stone" x="3.1588" y="-1.362" rotation="90" />
<Block type="RectTiny" material="stone" x="3.1588" y="-0.917" rotation="90" />
<Block type="RectTiny" material="stone" x="4.5388" y="-1.362" rotation="90" />
<Block type="RectTiny" material="stone" x="4.5388" y="-0.917" rotation="90" />
<Block type="RectMedium" material="wood" x="3.8488" y="-0.577" rotation="0" />
<Block type="SquareSmall" material="ice" x="3.2638" y="-0.237" rotation="0" />
<Block type="SquareSmall" material="ice" x="3.2638" y="0.208" rotation="0" />
<Block type="SquareSmall" material="ice" x="4.4338" y="-0.237" rotation="0" />
<Block type="SquareSmall" material="ice" x="4.4338" y="0.208" rotation="0" />
<Block type="RectMedium" material="ice" x="3.8488" y="0.548" rotation="0" />
<Block type="CircleSmall" material="ice" x="3.2483" y="0.883" rotation="0" />
<Block type="CircleSmall" material="ice" x="4.4583" y="0.883" rotation="0" />
<Platform type="Platform" material="" x="3.8738" y="2.5135" rotation="0" scaleX="3.5437" scaleY="0.4687" />
<Pig type="BasicSmall" material="" x="3.8503" y="-0.244" rotation="0" />
<Pig type="BasicMedium" material="" x="-0.0138" y="-1.98" rotation="0" />
</GameObjects>
</Level>
