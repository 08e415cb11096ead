<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdYellow" />
<Bird type="BirdWhite" />
<Bird type="BirdYellow" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Platform type="Platform" material="" x="-0.5339" y="-3.2522" rotation="45" scaleX="2.1903" scaleY="1.0952" />
<Platform type="Platform" material="" x="1.7568" y="-3.5" rotation="0" scaleX="6.3838" scaleY="3.0976" />
<Block type="SquareHole" material="ice" x="0.4118" y="-2.0738" rotation="0" />
<Block type="SquareHole" material="ice" x="1.2918" y="-2.0738" rotation="0" />
<Block type="SquareHole" material="ice" x="2.1718" y="-2.0738" rotation="0" />
<Block type="SquareHole" material="ice" x="3.0518" y="-2.0738" rotation="0" />
<Block type="SquareHole" material="stone" x="0.8518" y="-1.2188" rotation="0" />
<Block type="SquareHole" material="stone" x="1.7318" y="-1.2188" rotation="0" />
<Block type="SquareHole" material="stone" x="2.6118" y="-1.2188" rotation="0" />
<Block type="SquareHole" material="stone" x="1.2918" y="-0.3638" rotation="0" />
<Block type="SquareHole" material="stone" x="2.1718" y="-0.3638" rotation="0" />
<Block type="RectSmall" material="wood" x="4.4865" y="-3.06" rotation="90" />
<Block type="RectSmall" material="wood" x="5.8665" y="-3.06" rotation="90" />
<Block type="RectMedium" material="stone" x="5.1765" y="-2.51" rotation="0" />
<Block type="RectMedium" material="ice" x="4.4865" y="-1.545" rotation="90" />
<Block type="RectMedium" material="ice" x="5.8665" y="-1.545" rotation="90" />
<Block type="RectMedium" material="ice" x="5.1765" y="-0.58" rotation="0" />
<Block type="RectTiny" material="stone" x="4.5715" y="-0.24" rotation="90" />
<Block type="RectTiny" material="stone" x="5.7815" y="-0.24" rotation="90" />
<Platform type="Platform" material="" x="5.2015" y="1.092" rotation="0" scaleX="3.386" scaleY="0.4687" />
<Pig type="BasicBig" material="" x="5.1765" y="-1.9" rotation="0" />
<Pig type="BasicSmall" material="" x="5.178" y="-0.247" rotation="0" />
<Pig type="BasicSmall" material="" x="5.178" y="-3.277" rotation="0" />
</GameObjects>
</Level>
