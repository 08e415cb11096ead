<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdWhite" />
<Bird type="BirdBlue" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Platform type="Platform" material="" x="-1.6434" y="-3.27" rotation="45" scaleX="2.0326" scaleY="1.0163" />
<Platform type="Platform" material="" x="0.4457" y="-3.5" rotation="0" scaleX="5.8096" scaleY="2.8745" />
<Block type="RectMedium" material="wood" x="-0.4593" y="-1.7252" rotation="90" />
<Block type="RectMedium" material="wood" x="1.3007" y="-1.7252" rotation="90" />
<Block type="RectBig" material="wood" x="0.4207" y="-0.7602" rotation="0" />
<Block type="RectSmall" material="wood" x="-0.4593" y="-0.2102" rotation="90" />
<Block type="RectSmall" material="wood" x="1.3007" y="-0.2102" rotation="90" />
<Block type="RectBig" material="ice" x="0.4207" y="0.3398" rotation="0" />
<Block type="CircleSmall" material="stone" x="-0.3698" y="0.6748" rotation="0" />
<Block type="CircleSmall" material="stone" x="1.2202" y="0.6748" rotation="0" />
<Platform type="Platform" material="" x="3.3979" y="-3.3625" rotation="45" scaleX="1.2155" scaleY="0.6078" />
<Platform type="Platform" material="" x="4.7454" y="-3.5" rotation="0" scaleX="3.7813" scaleY="1.719" />
<Block type="RectFat" material="stone" x="3.8004" y="-2.5099" rotation="90" />
<Block type="RectFat" material="stone" x="3.8004" y="-1.6449" rotation="90" />
<Block type="SquareTiny" material="stone" x="3.8004" y="-1.0999" rotation="0" />
<Block type="RectFat" material="ice" x="5.6405" y="-2.5099" rotation="90" />
<Block type="RectFat" material="ice" x="5.6405" y="-1.6449" rotation="90" />
<Block type="SquareTiny" material="ice" x="5.6405" y="-1.0999" rotation="0" />
<Platform type="Platform" material="" x="4.7454" y="-0.1166" rotation="0" scaleX="3.7813" scaleY="0.4688" />
<Block type="RectSmall" material="wood" x="3.8404" y="0.4734" rotation="90" />
<Block type="RectSmall" material="wood" x="5.6004" y="0.4734" rotation="90" />
<Block type="RectBig" material="wood" x="4.7204" y="1.0234" rotation="0" />
<Block type="RectFat" material="ice" x="3.9454" y="1.5734" rotation="90" />
<Block type="RectFat" material="ice" x="5.4954" y="1.5734" rotation="90" />
<Block type="RectBig" material="wood" x="4.7204" y="2.1234" rotation="0" />
<Block type="TriangleHole" material="wood" x="4.7204" y="2.6684" rotation="0" />
<Pig type="BasicMedium" material="" x="4.7204" y="0.4284" rotation="0" />
<Pig type="BasicBig" material="" x="0.4207" y="-2.0802" rotation="0" />
<TNT type="" material="" x="0.4207" y="-0.3052" rotation="0" />
</GameObjects>
</Level>
