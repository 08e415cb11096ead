<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdBlack" />
<Bird type="BirdRed" />
<Bird type="BirdBlue" />
<Bird type="BirdBlue" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Platform type="Platform" material="" x="-2.8167" y="-3.3264" rotation="45" scaleX="1.5346" scaleY="0.7673" />
<Platform type="Platform" material="" x="-1.4597" y="-3.5" rotation="0" scaleX="3.6981" scaleY="2.1703" />
<Block type="SquareSmall" material="wood" x="-2.2597" y="-2.5755" rotation="0" />
<Block type="SquareSmall" material="wood" x="-2.2597" y="-2.1305" rotation="0" />
<Block type="SquareSmall" material="wood" x="-0.7097" y="-2.5755" rotation="0" />
<Block type="SquareSmall" material="wood" x="-0.7097" y="-2.1305" rotation="0" />
<Block type="RectBig" material="wood" x="-1.4847" y="-1.7905" rotation="0" />
<Block type="TriangleHole" material="ice" x="-1.4847" y="-1.2455" rotation="0" />
<Block type="SquareSmall" material="stone" x="1.8485" y="-3.27" rotation="0" />
<Block type="SquareSmall" material="stone" x="1.8485" y="-2.825" rotation="0" />
<Block type="SquareSmall" material="stone" x="3.3985" y="-3.27" rotation="0" />
<Block type="SquareSmall" material="stone" x="3.3985" y="-2.825" rotation="0" />
<Block type="RectBig" material="stone" x="2.6235" y="-2.485" rotation="0" />
<Block type="RectMedium" material="wood" x="1.7435" y="-1.52" rotation="90" />
<Block type="RectMedium" material="wood" x="3.5035" y="-1.52" rotation="90" />
<Block type="RectBig" material="wood" x="2.6235" y="-0.555" rotation="0" />
<Block type="SquareTiny" material="stone" x="1.8285" y="-0.325" rotation="0" />
<Block type="SquareTiny" material="stone" x="3.4185" y="-0.325" rotation="0" />
<Pig type="BasicSmall" material="" x="2.625" y="-0.222" rotation="0" />
<Pig type="BasicSmall" material="" x="2.625" y="-3.277" rotation="0" />
<Pig type="BasicSmall" material="" x="2.625" y="-2.152" rotation="0" />
<Pig type="BasicSmall" material="" x="-1.4832" y="-2.5825" rotation="0" />
</GameObjects>
</Level>
