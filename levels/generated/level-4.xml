<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdRed" />
<Bird type="BirdWhite" />
<Bird type="BirdWhite" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="RectSmall" material="ice" x="0.4518" y="-3.06" rotation="90" />
<Block type="RectSmall" material="ice" x="2.2118" y="-3.06" rotation="90" />
<Block type="RectBig" material="ice" x="1.3318" y="-2.51" rotation="0" />
<Block type="RectTiny" material="stone" x="0.5368" y="-2.17" rotation="90" />
<Block type="RectTiny" material="stone" x="2.1268" y="-2.17" rotation="90" />
<Block type="RectFat" material="stone" x="4.7678" y="-3.06" rotation="90" />
<Block type="RectFat" material="stone" x="6.3178" y="-3.06" rotation="90" />
<Block type="RectBig" material="stone" x="5.5428" y="-2.51" rotation="0" />
<Block type="SquareSmall" material="wood" x="4.7678" y="-2.17" rotation="0" />
<Block type="SquareSmall" material="wood" x="4.7678" y="-1.725" rotation="0" />
<Block type="SquareSmall" material="wood" x="6.3178" y="-2.17" rotation="0" />
<Block type="SquareSmall" material="wood" x="6.3178" y="-1.725" rotation="0" />
<Block type="RectBig" material="wood" x="5.5428" y="-1.385" rotation="0" />
<Block type="Triangle" material="wood" x="5.5358" y="-0.85" rotation="0" />
<Pig type="BasicMedium" material="" x="1.3318" y="-2.005" rotation="0" />
<Pig type="BasicSmall" material="" x="1.3333" y="-3.277" rotation="0" />
<Pig type="BasicSmall" material="" x="5.5443" y="-3.277" rotation="0" />
</GameObjects>
</Level>
