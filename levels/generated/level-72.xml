<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdBlack" />
<Bird type="BirdBlue" />
<Bird type="BirdBlack" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Platform type="Platform" material="" x="-0.5985" y="-3.2336" rotation="45" scaleX="2.3548" scaleY="1.1774" />
<Platform type="Platform" material="" x="1.2605" y="-3.5" rotation="0" scaleX="4.977" scaleY="3.3301" />
<Block type="SquareSmall" material="ice" x="0.6505" y="-2.2044" rotation="0" />
<Block type="SquareSmall" material="ice" x="0.6505" y="-1.7594" rotation="0" />
<Block type="SquareSmall" material="ice" x="1.8205" y="-2.2044" rotation="0" />
<Block type="SquareSmall" material="ice" x="1.8205" y="-1.7594" rotation="0" />
<Block type="RectMedium" material="wood" x="1.2355" y="-1.4194" rotation="0" />
<Block type="RectMedium" material="ice" x="0.5455" y="-0.4544" rotation="90" />
<Block type="RectMedium" material="ice" x="1.9255" y="-0.4544" rotation="90" />
<Block type="RectMedium" material="ice" x="1.2355" y="0.5106" rotation="0" />
<Block type="RectTiny" material="wood" x="0.6305" y="0.8506" rotation="90" />
<Block type="RectTiny" material="wood" x="1.8405" y="0.8506" rotation="90" />
<Block type="SquareSmall" material="wood" x="4.1889" y="-3.27" rotation="90" />
<Block type="SquareSmall" material="wood" x="4.1889" y="-2.825" rotation="90" />
<Block type="SquareTiny" material="wood" x="4.1889" y="-2.49" rotation="0" />
<Block type="SquareSmall" material="stone" x="5.8152" y="-3.27" rotation="90" />
<Block type="SquareSmall" material="stone" x="5.8152" y="-2.825" rotation="90" />
<Block type="SquareTiny" material="stone" x="5.8152" y="-2.49" rotation="0" />
<Pig type="BasicSmall" material="" x="1.237" y="0.8436" rotation="0" />
<Pig type="BasicBig" material="" x="5.0021" y="-3" rotation="0" />
<Pig type="BasicMedium" material="" x="1.2355" y="-0.9144" rotation="0" />
</GameObjects>
</Level>
