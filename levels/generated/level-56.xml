<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdBlack" />
<Bird type="BirdBlue" />
<Bird type="BirdBlue" />
<Bird type="BirdRed" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="RectTiny" material="stone" x="0.2456" y="-3.27" rotation="90" />
<Block type="RectTiny" material="stone" x="0.2456" y="-2.825" rotation="90" />
<Block type="RectTiny" material="stone" x="1.6256" y="-3.27" rotation="90" />
<Block type="RectTiny" material="stone" x="1.6256" y="-2.825" rotation="90" />
<Block type="RectMedium" material="stone" x="0.9356" y="-2.485" rotation="0" />
<Block type="RectTiny" material="stone" x="1.9556" y="-3.27" rotation="90" />
<Block type="RectTiny" material="stone" x="1.9556" y="-2.825" rotation="90" />
<Block type="RectTiny" material="stone" x="3.3356" y="-3.27" rotation="90" />
<Block type="RectTiny" material="stone" x="3.3356" y="-2.825" rotation="90" />
<Block type="RectMedium" material="stone" x="2.6456" y="-2.485" rotation="0" />
<Block type="RectSmall" material="wood" x="1.1006" y="-1.935" rotation="90" />
<Block type="RectSmall" material="wood" x="2.4806" y="-1.935" rotation="90" />
<Block type="RectMedium" material="wood" x="1.7906" y="-1.385" rotation="0" />
<Block type="RectSmall" material="wood" x="1.1006" y="-0.835" rotation="90" />
<Block type="RectSmall" material="wood" x="2.4806" y="-0.835" rotation="90" />
<Block type="RectMedium" material="wood" x="1.7906" y="-0.285" rotation="0" />
<Block type="RectTiny" material="ice" x="1.1856" y="0.055" rotation="90" />
<Block type="RectTiny" material="ice" x="2.3956" y="0.055" rotation="90" />
<Block type="SquareHole" material="stone" x="5.0482" y="-3.065" rotation="0" />
<Block type="SquareHole" material="stone" x="5.9282" y="-3.065" rotation="0" />
<Block type="SquareHole" material="ice" x="5.4882" y="-2.21" rotation="0" />
<Platform type="Platform" material="" x="5.5132" y="-0.3805" rotation="0" scaleX="3.167" scaleY="0.4688" />
<Block type="RectSmall" material="wood" x="4.7982" y="0.2095" rotation="90" />
<Block type="RectSmall" material="wood" x="6.1782" y="0.2095" rotation="90" />
<Block type="RectMedium" material="wood" x="5.4882" y="0.7595" rotation="0" />
<Block type="RectSmall" material="stone" x="4.7982" y="1.3095" rotation="90" />
<Block type="RectSmall" material="stone" x="6.1782" y="1.3095" rotation="90" />
<Block type="RectMedium" material="stone" x="5.4882" y="1.8595" rotation="0" />
<Block type="TriangleHole" material="ice" x="5.4882" y="2.4045" rotation="0" />
<Block type="SquareSmall" material="wood" x="7.6672" y="-3.27" rotation="90" />
<Block type="SquareSmall" material="wood" x="7.6672" y="-2.825" rotation="90" />
<Block type="SquareSmall" material="wood" x="7.6672" y="-2.38" rotation="90" />
<Block type="SquareTiny" material="wood" x="7.6672" y="-2.045" rotation="0" />
<Block type="SquareSmall" material="ice" x="9.285" y="-3.27" rotation="90" />
<Block type="SquareSmall" material="ice" x="9.285" y="-2.825" rotation="90" />
<Block type="SquareSmall" material="ice" x="9.285" y="-2.38" rotation="90" />
<Block type="CircleSmall" material="ice" x="9.2895" y="-1.94" rotation="0" />
<Pig type="BasicBig" material="" x="8.4761" y="-3" rotation="0" />
<Pig type="BasicMedium" material="" x="5.4882" y="0.1645" rotation="0" />
<Pig type="BasicSmall" material="" x="1.7921" y="0.048" rotation="0" />
<Pig type="BasicSmall" material="" x="0.9371" y="-3.277" rotation="0" />
<TNT type="" material="" x="1.7906" y="-2.03" rotation="0" />
<TNT type="" material="" x="1.7906" y="-0.93" rotation="0" />
</GameObjects>
</Level>
