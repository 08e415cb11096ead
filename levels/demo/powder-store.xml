<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdRed" />
<Bird type="BirdBlue" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Platform type="Platform" material="" x="0" y="-2.54" rotation="0" scaleX="1" scaleY="3" />
<TNT type="" x="3" y="-3.17" rotation="0" />
<Block type="RectSmall" material="stone" x="4.050" y="-3.075" rotation="90" />
<Block type="RectSmall" material="stone" x="5.350" y="-3.075" rotation="90" />
<Block type="RectMedium" material="stone" x="4.700" y="-2.540" rotation="0" />
<Pig type="BasicSmall" material="" x="4.700" y="-3.280" rotation="0" />
<Pig type="BasicSmall" material="" x="4.700" y="-2.210" rotation="0" />
<Block type="SquareHole" material="wood" x="6.400" y="-3.080" rotation="0" />
<Block type="Triangle" material="wood" x="6.400" y="-2.250" rotation="0" />
</GameObjects>
</Level>
