<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdRed" />
<Bird type="BirdWhite" />
<Bird type="BirdBlue" />
<Bird type="BirdWhite" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Platform type="Platform" material="" x="-0.3573" y="-3.3379" rotation="45" scaleX="1.4329" scaleY="0.7165" />
<Platform type="Platform" material="" x="1.1892" y="-3.5" rotation="0" scaleX="4.326" scaleY="2.0264" />
<Block type="RectTiny" material="wood" x="0.4742" y="-2.6215" rotation="90" />
<Block type="RectTiny" material="wood" x="0.4742" y="-2.1765" rotation="90" />
<Block type="RectTiny" material="wood" x="1.8542" y="-2.6215" rotation="90" />
<Block type="RectTiny" material="wood" x="1.8542" y="-2.1765" rotation="90" />
<Block type="RectMedium" material="wood" x="1.1642" y="-1.8365" rotation="0" />
<Block type="RectMedium" material="wood" x="0.4742" y="-0.8715" rotation="90" />
<Block type="RectMedium" material="wood" x="1.8542" y="-0.8715" rotation="90" />
<Block type="RectMedium" material="wood" x="1.1642" y="0.0935" rotation="0" />
<Block type="RectTiny" material="stone" x="0.5592" y="0.4335" rotation="90" />
<Block type="RectTiny" material="stone" x="1.7692" y="0.4335" rotation="90" />
<Platform type="Platform" material="" x="4.3327" y="-3.2225" rotation="45" scaleX="2.4526" scaleY="1.2263" />
<Platform type="Platform" material="" x="6.0533" y="-3.5" rotation="0" scaleX="4.5097" scaleY="3.4684" />
<Block type="RectTiny" material="stone" x="5.1483" y="-2.1601" rotation="90" />
<Block type="RectTiny" material="stone" x="5.1483" y="-1.7151" rotation="90" />
<Block type="RectTiny" material="stone" x="6.9083" y="-2.1601" rotation="90" />
<Block type="RectTiny" material="stone" x="6.9083" y="-1.7151" rotation="90" />
<Block type="RectBig" material="stone" x="6.0283" y="-1.3751" rotation="0" />
<Block type="RectTiny" material="wood" x="5.1483" y="-1.0351" rotation="90" />
<Block type="RectTiny" material="wood" x="5.1483" y="-0.5901" rotation="90" />
<Block type="RectTiny" material="wood" x="6.9083" y="-1.0351" rotation="90" />
<Block type="RectTiny" material="wood" x="6.9083" y="-0.5901" rotation="90" />
<Block type="RectBig" material="wood" x="6.0283" y="-0.2501" rotation="0" />
<Block type="SquareTiny" material="wood" x="5.2333" y="-0.0201" rotation="0" />
<Block type="SquareTiny" material="wood" x="6.8233" y="-0.0201" rotation="0" />
<Platform type="Platform" material="" x="6.0533" y="1.3962" rotation="0" scaleX="4.5097" scaleY="0.4688" />
<Pig type="BasicSmall" material="" x="1.1657" y="-1.5035" rotation="0" />
<Pig type="BasicSmall" material="" x="6.0298" y="-1.0421" rotation="0" />
<Pig type="BasicSmall" material="" x="6.0298" y="0.0829" rotation="0" />
<Pig type="BasicSmall" material="" x="6.0298" y="-2.1671" rotation="0" />
</GameObjects>
</Level>
