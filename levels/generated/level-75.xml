<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdWhite" />
<Bird type="BirdBlue" />
<Bird type="BirdYellow" />
<Bird type="BirdBlue" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="RectSmall" material="wood" x="0.0881" y="-3.06" rotation="90" />
<Block type="RectSmall" material="wood" x="1.8481" y="-3.06" rotation="90" />
<Block type="RectBig" material="wood" x="0.9681" y="-2.51" rotation="0" />
<Block type="RectTiny" material="stone" x="0.1731" y="-2.17" rotation="90" />
<Block type="RectTiny" material="stone" x="1.7631" y="-2.17" rotation="90" />
<Platform type="Platform" material="" x="0.9931" y="-0.5418" rotation="0" scaleX="4.7076" scaleY="0.4688" />
<Block type="SquareHole" material="wood" x="0.0881" y="0.0432" rotation="0" />
<Block type="SquareHole" material="wood" x="0.9681" y="0.0432" rotation="0" />
<Block type="SquareHole" material="wood" x="1.8481" y="0.0432" rotation="0" />
<Block type="SquareHole" material="stone" x="0.5281" y="0.8982" rotation="0" />
<Block type="SquareHole" material="stone" x="1.4081" y="0.8982" rotation="0" />
<Block type="SquareHole" material="wood" x="0.9681" y="1.7532" rotation="0" />
<Platform type="Platform" material="" x="3.6574" y="-3.2602" rotation="45" scaleX="2.1197" scaleY="1.0598" />
<Platform type="Platform" material="" x="5.0249" y="-3.5" rotation="0" scaleX="3.524" scaleY="2.9977" />
<Block type="RectSmall" material="wood" x="4.3099" y="-2.1007" rotation="90" />
<Block type="RectSmall" material="wood" x="5.6899" y="-2.1007" rotation="90" />
<Block type="RectMedium" material="wood" x="4.9999" y="-1.5507" rotation="0" />
<Block type="SquareSmall" material="ice" x="4.4149" y="-1.2107" rotation="0" />
<Block type="SquareSmall" material="ice" x="4.4149" y="-0.7657" rotation="0" />
<Block type="SquareSmall" material="ice" x="5.5849" y="-1.2107" rotation="0" />
<Block type="SquareSmall" material="ice" x="5.5849" y="-0.7657" rotation="0" />
<Block type="RectMedium" material="stone" x="4.9999" y="-0.4257" rotation="0" />
<Block type="RectSmall" material="ice" x="4.3099" y="0.1243" rotation="90" />
<Block type="RectSmall" material="ice" x="5.6899" y="0.1243" rotation="90" />
<Block type="RectMedium" material="wood" x="4.9999" y="0.6743" rotation="0" />
<Block type="SquareTiny" material="wood" x="4.3949" y="0.9043" rotation="0" />
<Block type="SquareTiny" material="wood" x="5.6049" y="0.9043" rotation="0" />
<Block type="RectTiny" material="stone" x="7.3185" y="-3.27" rotation="90" />
<Block type="RectTiny" material="stone" x="7.3185" y="-2.825" rotation="90" />
<Block type="RectTiny" material="stone" x="9.0785" y="-3.27" rotation="90" />
<Block type="RectTiny" material="stone" x="9.0785" y="-2.825" rotation="90" />
<Block type="RectBig" material="stone" x="8.1985" y="-2.485" rotation="0" />
<Block type="Circle" material="wood" x="8.1985" y="-1.985" rotation="0" />
<Pig type="BasicSmall" material="" x="0.9696" y="-3.277" rotation="0" />
<Pig type="BasicSmall" material="" x="5.0014" y="-0.0927" rotation="0" />
<Pig type="BasicSmall" material="" x="8.2" y="-3.277" rotation="0" />
<Pig type="BasicSmall" material="" x="0.9696" y="-2.177" rotation="0" />
<TNT type="" material="" x="4.9999" y="-2.1957" rotation="0" />
</GameObjects>
</Level>
