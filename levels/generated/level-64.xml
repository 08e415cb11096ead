<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdWhite" />
<Bird type="BirdBlack" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="RectFat" material="wood" x="-0.9331" y="-3.06" rotation="90" />
<Block type="RectFat" material="wood" x="0.6169" y="-3.06" rotation="90" />
<Block type="RectBig" material="ice" x="-0.1581" y="-2.51" rotation="0" />
<Block type="RectFat" material="ice" x="1.1569" y="-3.06" rotation="90" />
<Block type="RectFat" material="ice" x="2.7069" y="-3.06" rotation="90" />
<Block type="RectBig" material="ice" x="1.9319" y="-2.51" rotation="0" />
<Block type="CircleSmall" material="stone" x="-0.9486" y="-2.175" rotation="0" />
<Block type="CircleSmall" material="stone" x="0.6414" y="-2.175" rotation="0" />
<Block type="SquareTiny" material="ice" x="1.1369" y="-2.28" rotation="0" />
<Block type="SquareTiny" material="ice" x="2.7269" y="-2.28" rotation="0" />
<Block type="SquareHole" material="stone" x="4.4379" y="-3.065" rotation="0" />
<Block type="SquareHole" material="stone" x="5.3179" y="-3.065" rotation="0" />
<Block type="SquareHole" material="stone" x="6.1979" y="-3.065" rotation="0" />
<Block type="SquareHole" material="ice" x="4.8779" y="-2.21" rotation="0" />
<Block type="SquareHole" material="ice" x="5.7579" y="-2.21" rotation="0" />
<Block type="SquareHole" material="ice" x="5.3179" y="-1.355" rotation="0" />
<Platform type="Platform" material="" x="5.3429" y="0.5195" rotation="0" scaleX="4.5304" scaleY="0.4687" />
<Block type="RectFat" material="wood" x="4.7329" y="1.1095" rotation="90" />
<Block type="RectFat" material="wood" x="5.9029" y="1.1095" rotation="90" />
<Block type="RectMedium" material="wood" x="5.3179" y="1.6595" rotation="0" />
<Block type="RectFat" material="wood" x="4.7329" y="2.2095" rotation="90" />
<Block type="RectFat" material="wood" x="5.9029" y="2.2095" rotation="90" />
<Block type="RectMedium" material="ice" x="5.3179" y="2.7595" rotation="0" />
<Block type="SquareTiny" material="wood" x="4.7129" y="2.9895" rotation="0" />
<Block type="SquareTiny" material="wood" x="5.9229" y="2.9895" rotation="0" />
<Pig type="BasicSmall" material="" x="5.3194" y="1.9925" rotation="0" />
<Pig type="BasicMedium" material="" x="1.9319" y="-3.105" rotation="0" />
<TNT type="" material="" x="5.3179" y="1.0145" rotation="0" />
</GameObjects>
</Level>
