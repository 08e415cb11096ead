<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdBlack" />
<Bird type="BirdBlue" />
<Bird type="BirdRed" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="SquareSmall" material="stone" x="-1.0626" y="-3.27" rotation="0" />
<Block type="SquareSmall" material="stone" x="-1.0626" y="-2.825" rotation="0" />
<Block type="SquareSmall" material="stone" x="0.1074" y="-3.27" rotation="0" />
<Block type="SquareSmall" material="stone" x="0.1074" y="-2.825" rotation="0" />
<Block type="RectMedium" material="ice" x="-0.4776" y="-2.485" rotation="0" />
<Block type="TriangleHole" material="wood" x="-0.4776" y="-1.94" rotation="0" />
<Block type="SquareSmall" material="stone" x="2.9459" y="-3.27" rotation="0" />
<Block type="SquareSmall" material="stone" x="2.9459" y="-2.825" rotation="0" />
<Block type="SquareSmall" material="stone" x="4.4959" y="-3.27" rotation="0" />
<Block type="SquareSmall" material="stone" x="4.4959" y="-2.825" rotation="0" />
<Block type="RectBig" material="ice" x="3.7209" y="-2.485" rotation="0" />
<Block type="RectTiny" material="wood" x="2.8409" y="-2.145" rotation="90" />
<Block type="RectTiny" material="wood" x="2.8409" y="-1.7" rotation="90" />
<Block type="RectTiny" material="wood" x="4.6009" y="-2.145" rotation="90" />
<Block type="RectTiny" material="wood" x="4.6009" y="-1.7" rotation="90" />
<Block type="RectBig" material="wood" x="3.7209" y="-1.36" rotation="0" />
<Block type="TriangleHole" material="ice" x="3.7209" y="-0.815" rotation="0" />
<Block type="RectTiny" material="stone" x="6.6832" y="-3.27" rotation="90" />
<Block type="RectTiny" material="stone" x="6.6832" y="-2.825" rotation="90" />
<Block type="RectTiny" material="stone" x="8.0632" y="-3.27" rotation="90" />
<Block type="RectTiny" material="stone" x="8.0632" y="-2.825" rotation="90" />
<Block type="RectMedium" material="stone" x="7.3732" y="-2.485" rotation="0" />
<Block type="RectSmall" material="wood" x="6.6832" y="-1.935" rotation="90" />
<Block type="RectSmall" material="wood" x="8.0632" y="-1.935" rotation="90" />
<Block type="RectMedium" material="ice" x="7.3732" y="-1.385" rotation="0" />
<Block type="SquareTiny" material="ice" x="6.7682" y="-1.155" rotation="0" />
<Block type="SquareTiny" material="ice" x="7.9782" y="-1.155" rotation="0" />
<Pig type="BasicSmall" material="" x="-0.4761" y="-3.277" rotation="0" />
<Pig type="BasicSmall" material="" x="3.7224" y="-2.152" rotation="0" />
<Pig type="BasicSmall" material="" x="3.7224" y="-3.277" rotation="0" />
<TNT type="" material="" x="7.3732" y="-2.03" rotation="0" />
</GameObjects>
</Level>
