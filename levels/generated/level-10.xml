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
<Platform type="Platform" material="" x="0.6261" y="-3.2403" rotation="45" scaleX="2.2955" scaleY="1.1477" />
<Platform type="Platform" material="" x="2.5427" y="-3.5" rotation="0" scaleX="5.1777" scaleY="3.2463" />
<Block type="SquareSmall" material="stone" x="1.1508" y="-2.2312" rotation="90" />
<Block type="SquareSmall" material="stone" x="1.1508" y="-1.7862" rotation="90" />
<Block type="SquareSmall" material="stone" x="1.1508" y="-1.3412" rotation="90" />
<Block type="SquareSmall" material="stone" x="1.1508" y="-0.8962" rotation="90" />
<Block type="SquareSmall" material="stone" x="1.1508" y="-0.4512" rotation="90" />
<Block type="SquareTiny" material="stone" x="1.1508" y="-0.1162" rotation="0" />
<Block type="SquareSmall" material="stone" x="3.8845" y="-2.2312" rotation="90" />
<Block type="SquareSmall" material="stone" x="3.8845" y="-1.7862" rotation="90" />
<Block type="SquareSmall" material="stone" x="3.8845" y="-1.3412" rotation="90" />
<Block type="SquareSmall" material="stone" x="3.8845" y="-0.8962" rotation="90" />
<Block type="SquareSmall" material="stone" x="3.8845" y="-0.4512" rotation="90" />
<Block type="CircleSmall" material="stone" x="3.889" y="-0.0112" rotation="0" />
<Platform type="Platform" material="" x="5.392" y="-3.247" rotation="45" scaleX="2.2364" scaleY="1.1182" />
<Platform type="Platform" material="" x="6.6832" y="-3.5" rotation="0" scaleX="3.2442" scaleY="3.1628" />
<Block type="SquareSmall" material="ice" x="5.9532" y="-2.2579" rotation="0" />
<Block type="SquareSmall" material="ice" x="6.4232" y="-2.2579" rotation="0" />
<Block type="SquareSmall" material="ice" x="6.8932" y="-2.2579" rotation="0" />
<Block type="SquareSmall" material="ice" x="7.3632" y="-2.2579" rotation="0" />
<Block type="SquareSmall" material="wood" x="6.1882" y="-1.8129" rotation="0" />
<Block type="SquareSmall" material="wood" x="6.6582" y="-1.8129" rotation="0" />
<Block type="SquareSmall" material="wood" x="7.1282" y="-1.8129" rotation="0" />
<Block type="SquareSmall" material="wood" x="6.4232" y="-1.3679" rotation="0" />
<Block type="SquareSmall" material="wood" x="6.8932" y="-1.3679" rotation="0" />
<Block type="SquareSmall" material="wood" x="6.6582" y="-0.9229" rotation="0" />
<Pig type="BasicSmall" material="" x="2.5192" y="-2.2382" rotation="0" />
<Pig type="BasicSmall" material="" x="6.6597" y="-0.4849" rotation="0" />
</GameObjects>
</Level>
