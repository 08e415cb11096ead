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
<Block type="RectSmall" material="ice" x="0.5149" y="-3.06" rotation="90" />
<Block type="RectSmall" material="ice" x="1.8949" y="-3.06" rotation="90" />
<Block type="RectMedium" material="stone" x="1.2049" y="-2.51" rotation="0" />
<Block type="RectSmall" material="ice" x="2.2249" y="-3.06" rotation="90" />
<Block type="RectSmall" material="ice" x="3.6049" y="-3.06" rotation="90" />
<Block type="RectMedium" material="ice" x="2.9149" y="-2.51" rotation="0" />
<Block type="RectFat" material="ice" x="1.4749" y="-1.96" rotation="90" />
<Block type="RectFat" material="ice" x="2.6449" y="-1.96" rotation="90" />
<Block type="RectMedium" material="ice" x="2.0599" y="-1.41" rotation="0" />
<Block type="RectTiny" material="wood" x="1.3699" y="-1.07" rotation="90" />
<Block type="RectTiny" material="wood" x="1.3699" y="-0.625" rotation="90" />
<Block type="RectTiny" material="wood" x="2.7499" y="-1.07" rotation="90" />
<Block type="RectTiny" material="wood" x="2.7499" y="-0.625" rotation="90" />
<Block type="RectMedium" material="wood" x="2.0599" y="-0.285" rotation="0" />
<Block type="CircleSmall" material="stone" x="1.4594" y="0.05" rotation="0" />
<Block type="CircleSmall" material="stone" x="2.6694" y="0.05" rotation="0" />
<Block type="RectFat" material="wood" x="5.6506" y="-3.06" rotation="90" />
<Block type="RectFat" material="wood" x="7.2006" y="-3.06" rotation="90" />
<Block type="RectBig" material="wood" x="6.4256" y="-2.51" rotation="0" />
<Block type="RectSmall" material="wood" x="5.5456" y="-1.96" rotation="90" />
<Block type="RectSmall" material="wood" x="7.3056" y="-1.96" rotation="90" />
<Block type="RectBig" material="wood" x="6.4256" y="-1.41" rotation="0" />
<Block type="RectTiny" material="wood" x="5.6306" y="-1.07" rotation="90" />
<Block type="RectTiny" material="wood" x="7.2206" y="-1.07" rotation="90" />
<Platform type="Platform" material="" x="6.4506" y="0.6036" rotation="0" scaleX="4.3292" scaleY="0.4688" />
<Block type="RectTiny" material="wood" x="5.5456" y="0.9836" rotation="90" />
<Block type="RectTiny" material="wood" x="5.5456" y="1.4286" rotation="90" />
<Block type="RectTiny" material="wood" x="7.3056" y="0.9836" rotation="90" />
<Block type="RectTiny" material="wood" x="7.3056" y="1.4286" rotation="90" />
<Block type="RectBig" material="wood" x="6.4256" y="1.7686" rotation="0" />
<Block type="RectFat" material="stone" x="5.6506" y="2.3186" rotation="90" />
<Block type="RectFat" material="stone" x="7.2006" y="2.3186" rotation="90" />
<Block type="RectBig" material="stone" x="6.4256" y="2.8686" rotation="0" />
<Block type="TriangleHole" material="wood" x="6.4256" y="3.4136" rotation="0" />
<Pig type="BasicSmall" material="" x="6.4271" y="2.1016" rotation="0" />
<Pig type="BasicSmall" material="" x="1.2064" y="-3.277" rotation="0" />
<TNT type="" material="" x="6.4256" y="1.0986" rotation="0" />
</GameObjects>
</Level>
