<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdBlack" />
<Bird type="BirdWhite" />
<Bird type="BirdRed" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Platform type="Platform" material="" x="-2.7192" y="-3.241" rotation="45" scaleX="2.2895" scaleY="1.1448" />
<Platform type="Platform" material="" x="-1.3998" y="-3.5" rotation="0" scaleX="3.3138" scaleY="3.2379" />
<Block type="RectTiny" material="stone" x="-2.1148" y="-2.2339" rotation="90" />
<Block type="RectTiny" material="stone" x="-2.1148" y="-1.7889" rotation="90" />
<Block type="RectTiny" material="stone" x="-0.7348" y="-2.2339" rotation="90" />
<Block type="RectTiny" material="stone" x="-0.7348" y="-1.7889" rotation="90" />
<Block type="RectMedium" material="stone" x="-1.4248" y="-1.4489" rotation="0" />
<Block type="SquareTiny" material="wood" x="-2.0298" y="-1.2189" rotation="0" />
<Block type="SquareTiny" material="wood" x="-0.8198" y="-1.2189" rotation="0" />
<Block type="RectMedium" material="ice" x="1.2018" y="-2.645" rotation="90" />
<Block type="RectMedium" material="ice" x="2.9618" y="-2.645" rotation="90" />
<Block type="RectBig" material="ice" x="2.0818" y="-1.68" rotation="0" />
<Block type="TriangleHole" material="ice" x="2.0818" y="-1.135" rotation="0" />
<Pig type="BasicBig" material="" x="2.0818" y="-3" rotation="0" />
<Pig type="BasicSmall" material="" x="-1.4233" y="-2.2409" rotation="0" />
<Pig type="BasicSmall" material="" x="-1.4233" y="-1.1159" rotation="0" />
</GameObjects>
</Level>
