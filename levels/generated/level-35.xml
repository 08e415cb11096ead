<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdRed" />
<Bird type="BirdRed" />
<Bird type="BirdBlack" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="SquareSmall" material="wood" x="-0.2102" y="-3.27" rotation="90" />
<Block type="SquareSmall" material="wood" x="-0.2102" y="-2.825" rotation="90" />
<Block type="CircleSmall" material="wood" x="-0.2057" y="-2.385" rotation="0" />
<Block type="SquareSmall" material="wood" x="1.5581" y="-3.27" rotation="90" />
<Block type="SquareSmall" material="wood" x="1.5581" y="-2.825" rotation="90" />
<Block type="CircleSmall" material="wood" x="1.5626" y="-2.385" rotation="0" />
<Block type="SquareSmall" material="wood" x="3.0821" y="-3.27" rotation="90" />
<Block type="SquareSmall" material="wood" x="3.0821" y="-2.825" rotation="90" />
<Block type="SquareSmall" material="wood" x="3.0821" y="-2.38" rotation="90" />
<Block type="SquareTiny" material="wood" x="3.0821" y="-2.045" rotation="0" />
<Block type="SquareSmall" material="wood" x="4.896" y="-3.27" rotation="90" />
<Block type="SquareSmall" material="wood" x="4.896" y="-2.825" rotation="90" />
<Block type="SquareSmall" material="wood" x="4.896" y="-2.38" rotation="90" />
<Block type="SquareTiny" material="wood" x="4.896" y="-2.045" rotation="0" />
<Block type="SquareHole" material="stone" x="6.9651" y="-3.065" rotation="0" />
<Block type="SquareHole" material="stone" x="7.8451" y="-3.065" rotation="0" />
<Block type="SquareHole" material="stone" x="8.7251" y="-3.065" rotation="0" />
<Block type="SquareHole" material="wood" x="7.4051" y="-2.21" rotation="0" />
<Block type="SquareHole" material="wood" x="8.2851" y="-2.21" rotation="0" />
<Pig type="BasicBig" material="" x="0.6739" y="-3" rotation="0" />
<Pig type="BasicSmall" material="" x="7.8466" y="-1.567" rotation="0" />
<Pig type="BasicSmall" material="" x="3.9906" y="-3.277" rotation="0" />
</GameObjects>
</Level>
