<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdRed" />
<Bird type="BirdYellow" />
<Bird type="BirdRed" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="RectSmall" material="stone" x="1.350" y="-3.075" rotation="90" />
<Block type="RectSmall" material="stone" x="2.650" y="-3.075" rotation="90" />
<Block type="RectMedium" material="stone" x="2.000" y="-2.540" rotation="0" />
<Block type="RectSmall" material="wood" x="1.350" y="-2.005" rotation="90" />
<Block type="RectSmall" material="wood" x="2.650" y="-2.005" rotation="90" />
<Block type="RectMedium" material="wood" x="2.000" y="-1.470" rotation="0" />
<Block type="RectSmall" material="wood" x="1.350" y="-0.935" rotation="90" />
<Block type="RectSmall" material="wood" x="2.650" y="-0.935" rotation="90" />
<Block type="RectMedium" material="wood" x="2.000" y="-0.400" rotation="0" />
<Pig type="BasicSmall" material="" x="2.000" y="-0.070" rotation="0" />
<Pig type="BasicMedium" material="" x="5.500" y="-3.110" rotation="0" />
</GameObjects>
</Level>
