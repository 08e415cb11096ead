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
<Block type="RectSmall" material="stone" x="-0.9542" y="-3.06" rotation="90" />
<Block type="RectSmall" material="stone" x="0.4258" y="-3.06" rotation="90" />
<Block type="RectMedium" material="stone" x="-0.2642" y="-2.51" rotation="0" />
<Block type="RectSmall" material="stone" x="0.7558" y="-3.06" rotation="90" />
<Block type="RectSmall" material="stone" x="2.1358" y="-3.06" rotation="90" />
<Block type="RectMedium" material="stone" x="1.4458" y="-2.51" rotation="0" />
<Block type="RectSmall" material="stone" x="-0.9542" y="-1.96" rotation="90" />
<Block type="RectSmall" material="stone" x="0.4258" y="-1.96" rotation="90" />
<Block type="RectMedium" material="stone" x="-0.2642" y="-1.41" rotation="0" />
<Block type="RectSmall" material="stone" x="0.7558" y="-1.96" rotation="90" />
<Block type="RectSmall" material="stone" x="2.1358" y="-1.96" rotation="90" />
<Block type="RectMedium" material="stone" x="1.4458" y="-1.41" rotation="0" />
<Block type="CircleSmall" material="ice" x="-0.8647" y="-1.075" rotation="0" />
<Block type="CircleSmall" material="ice" x="0.3453" y="-1.075" rotation="0" />
<Block type="TriangleHole" material="wood" x="1.4458" y="-0.865" rotation="0" />
<Platform type="Platform" material="" x="0.6158" y="0.5092" rotation="0" scaleX="6.8577" scaleY="0.4688" />
<Block type="RectSmall" material="stone" x="-1.3342" y="1.0992" rotation="90" />
<Block type="RectSmall" material="stone" x="0.4258" y="1.0992" rotation="90" />
<Block type="RectBig" material="stone" x="-0.4542" y="1.6492" rotation="0" />
<Block type="RectSmall" material="stone" x="0.7558" y="1.0992" rotation="90" />
<Block type="RectSmall" material="stone" x="2.5158" y="1.0992" rotation="90" />
<Block type="RectBig" material="ice" x="1.6358" y="1.6492" rotation="0" />
<Block type="SquareSmall" material="stone" x="-1.2292" y="1.9892" rotation="0" />
<Block type="SquareSmall" material="stone" x="-1.2292" y="2.4342" rotation="0" />
<Block type="SquareSmall" material="stone" x="0.3208" y="1.9892" rotation="0" />
<Block type="SquareSmall" material="stone" x="0.3208" y="2.4342" rotation="0" />
<Block type="RectBig" material="stone" x="-0.4542" y="2.7742" rotation="0" />
<Block type="SquareSmall" material="stone" x="0.8608" y="1.9892" rotation="0" />
<Block type="SquareSmall" material="stone" x="0.8608" y="2.4342" rotation="0" />
<Block type="SquareSmall" material="stone" x="2.4108" y="1.9892" rotation="0" />
<Block type="SquareSmall" material="stone" x="2.4108" y="2.4342" rotation="0" />
<Block type="RectBig" material="ice" x="1.6358" y="2.7742" rotation="0" />
<Block type="Triangle" material="stone" x="-0.4612" y="3.3092" rotation="0" />
<Block type="TriangleHole" material="wood" x="1.6358" y="3.3192" rotation="0" />
<Platform type="Platform" material="" x="4.1092" y="-3.2066" rotation="45" scaleX="2.5929" scaleY="1.2965" />
<Platform type="Platform" material="" x="6.2474" y="-3.5" rotation="0" scaleX="5.7652" scaleY="3.667" />
<Block type="RectMedium" material="ice" x="5.3424" y="-1.4716" rotation="90" />
<Block type="RectMedium" material="ice" x="7.1024" y="-1.4716" rotation="90" />
<Block type="RectBig" material="ice" x="6.2224" y="-0.5066" rotation="0" />
<Block type="CircleSmall" material="stone" x="5.4319" y="-0.1716" rotation="0" />
<Block type="CircleSmall" material="stone" x="7.0219" y="-0.1716" rotation="0" />
<Pig type="BasicSmall" material="" x="1.6373" y="0.8822" rotation="0" />
<Pig type="BasicSmall" material="" x="1.6373" y="1.9822" rotation="0" />
<Pig type="BasicBig" material="" x="6.2224" y="-1.8266" rotation="0" />
</GameObjects>
</Level>
