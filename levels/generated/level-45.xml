<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdRed" />
<Bird type="BirdBlue" />
<Bird type="BirdBlack" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="RectTiny" material="stone" x="0.2445" y="-3.27" rotation="90" />
<Block type="RectTiny" material="stone" x="0.2445" y="-2.825" rotation="90" />
<Block type="RectTiny" material="stone" x="1.6245" y="-3.27" rotation="90" />
<Block type="RectTiny" material="stone" x="1.6245" y="-2.825" rotation="90" />
<Block type="RectMedium" material="stone" x="0.9345" y="-2.485" rotation="0" />
<Block type="SquareTiny" material="wood" x="0.3295" y="-2.255" rotation="0" />
<Block type="SquareTiny" material="wood" x="1.5395" y="-2.255" rotation="0" />
<Block type="SquareSmall" material="wood" x="3.4966" y="-3.27" rotation="0" />
<Block type="SquareSmall" material="wood" x="3.4966" y="-2.825" rotation="0" />
<Block type="SquareSmall" material="wood" x="5.0466" y="-3.27" rotation="0" />
<Block type="SquareSmall" material="wood" x="5.0466" y="-2.825" rotation="0" />
<Block type="RectBig" material="stone" x="4.2716" y="-2.485" rotation="0" />
<Block type="SquareSmall" material="wood" x="3.4966" y="-2.145" rotation="0" />
<Block type="SquareSmall" material="wood" x="3.4966" y="-1.7" rotation="0" />
<Block type="SquareSmall" material="wood" x="5.0466" y="-2.145" rotation="0" />
<Block type="SquareSmall" material="wood" x="5.0466" y="-1.7" rotation="0" />
<Block type="RectBig" material="ice" x="4.2716" y="-1.36" rotation="0" />
<Block type="RectTiny" material="stone" x="3.4766" y="-1.02" rotation="90" />
<Block type="RectTiny" material="stone" x="5.0666" y="-1.02" rotation="90" />
<Platform type="Platform" material="" x="4.2966" y="0.6999" rotation="0" scaleX="4.389" scaleY="0.4688" />
<Pig type="BasicSmall" material="" x="4.2731" y="-1.027" rotation="0" />
<Pig type="BasicSmall" material="" x="0.936" y="-2.152" rotation="0" />
<Pig type="BasicSmall" material="" x="4.2731" y="-3.277" rotation="0" />
</GameObjects>
</Level>
