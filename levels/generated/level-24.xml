<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdBlue" />
<Bird type="BirdWhite" />
<Bird type="BirdBlue" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Platform type="Platform" material="" x="-0.9616" y="-3.3406" rotation="45" scaleX="1.409" scaleY="0.7045" />
<Platform type="Platform" material="" x="1.3897" y="-3.5" rotation="0" scaleX="6.8499" scaleY="1.9926" />
<Block type="SquareHole" material="stone" x="0.0447" y="-2.4274" rotation="0" />
<Block type="SquareHole" material="stone" x="0.9247" y="-2.4274" rotation="0" />
<Block type="SquareHole" material="stone" x="1.8047" y="-2.4274" rotation="0" />
<Block type="SquareHole" material="stone" x="2.6847" y="-2.4274" rotation="0" />
<Block type="SquareHole" material="stone" x="0.4847" y="-1.5724" rotation="0" />
<Block type="SquareHole" material="stone" x="1.3647" y="-1.5724" rotation="0" />
<Block type="SquareHole" material="stone" x="2.2447" y="-1.5724" rotation="0" />
<Block type="SquareHole" material="wood" x="0.9247" y="-0.7174" rotation="0" />
<Block type="SquareHole" material="wood" x="1.8047" y="-0.7174" rotation="0" />
<Block type="RectTiny" material="wood" x="5.4766" y="-3.27" rotation="90" />
<Block type="RectTiny" material="wood" x="5.4766" y="-2.825" rotation="90" />
<Block type="RectTiny" material="wood" x="6.8566" y="-3.27" rotation="90" />
<Block type="RectTiny" material="wood" x="6.8566" y="-2.825" rotation="90" />
<Block type="RectMedium" material="wood" x="6.1666" y="-2.485" rotation="0" />
<Block type="RectTiny" material="ice" x="5.4766" y="-2.145" rotation="90" />
<Block type="RectTiny" material="ice" x="5.4766" y="-1.7" rotation="90" />
<Block type="RectTiny" material="ice" x="6.8566" y="-2.145" rotation="90" />
<Block type="RectTiny" material="ice" x="6.8566" y="-1.7" rotation="90" />
<Block type="RectMedium" material="ice" x="6.1666" y="-1.36" rotation="0" />
<Block type="RectFat" material="stone" x="5.5816" y="-0.81" rotation="90" />
<Block type="RectFat" material="stone" x="6.7516" y="-0.81" rotation="90" />
<Block type="RectMedium" material="stone" x="6.1666" y="-0.26" rotation="0" />
<Block type="CircleSmall" material="wood" x="5.5661" y="0.075" rotation="0" />
<Block type="CircleSmall" material="wood" x="6.7761" y="0.075" rotation="0" />
<Pig type="BasicSmall" material="" x="1.3662" y="-0.0744" rotation="0" />
<Pig type="BasicSmall" material="" x="6.1681" y="-3.277" rotation="0" />
<Pig type="BasicSmall" material="" x="6.1681" y="-1.027" rotation="0" />
<TNT type="" material="" x="6.1666" y="-2.03" rotation="0" />
</GameObjects>
</Level>
