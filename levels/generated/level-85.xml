<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdBlack" />
<Bird type="BirdBlack" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="RectTiny" material="stone" x="-0.0723" y="-3.27" rotation="90" />
<Block type="RectTiny" material="stone" x="-0.0723" y="-2.825" rotation="90" />
<Block type="RectTiny" material="stone" x="1.6877" y="-3.27" rotation="90" />
<Block type="RectTiny" material="stone" x="1.6877" y="-2.825" rotation="90" />
<Block type="RectBig" material="stone" x="0.8077" y="-2.485" rotation="0" />
<Block type="RectTiny" material="ice" x="-0.0723" y="-2.145" rotation="90" />
<Block type="RectTiny" material="ice" x="-0.0723" y="-1.7" rotation="90" />
<Block type="RectTiny" material="ice" x="1.6877" y="-2.145" rotation="90" />
<Block type="RectTiny" material="ice" x="1.6877" y="-1.7" rotation="90" />
<Block type="RectBig" material="ice" x="0.8077" y="-1.36" rotation="0" />
<Block type="RectSmall" material="ice" x="-0.0723" y="-0.81" rotation="90" />
<Block type="RectSmall" material="ice" x="1.6877" y="-0.81" rotation="90" />
<Block type="RectBig" material="wood" x="0.8077" y="-0.26" rotation="0" />
<Block type="CircleSmall" material="stone" x="0.0172" y="0.075" rotation="0" />
<Block type="CircleSmall" material="stone" x="1.6072" y="0.075" rotation="0" />
<Platform type="Platform" material="" x="0.8327" y="1.4175" rotation="0" scaleX="4.4312" scaleY="0.4688" />
<Block type="RectTiny" material="stone" x="0.1177" y="1.7975" rotation="90" />
<Block type="RectTiny" material="stone" x="0.1177" y="2.2425" rotation="90" />
<Block type="RectTiny" material="stone" x="1.4977" y="1.7975" rotation="90" />
<Block type="RectTiny" material="stone" x="1.4977" y="2.2425" rotation="90" />
<Block type="RectMedium" material="stone" x="0.8077" y="2.5825" rotation="0" />
<Block type="RectFat" material="ice" x="0.2227" y="3.1325" rotation="90" />
<Block type="RectFat" material="ice" x="1.3927" y="3.1325" rotation="90" />
<Block type="RectMedium" material="ice" x="0.8077" y="3.6825" rotation="0" />
<Block type="Triangle" material="wood" x="0.8007" y="4.2175" rotation="0" />
<Block type="RectSmall" material="wood" x="3.4519" y="-3.06" rotation="90" />
<Block type="RectSmall" material="wood" x="4.8319" y="-3.06" rotation="90" />
<Block type="RectMedium" material="wood" x="4.1419" y="-2.51" rotation="0" />
<Block type="RectSmall" material="ice" x="3.4519" y="-1.96" rotation="90" />
<Block type="RectSmall" material="ice" x="4.8319" y="-1.96" rotation="90" />
<Block type="RectMedium" material="wood" x="4.1419" y="-1.41" rotation="0" />
<Block type="CircleSmall" material="ice" x="3.5414" y="-1.075" rotation="0" />
<Block type="CircleSmall" material="ice" x="4.7514" y="-1.075" rotation="0" />
<Pig type="BasicSmall" material="" x="4.1434" y="-1.077" rotation="0" />
<Pig type="BasicSmall" material="" x="0.8092" y="2.9155" rotation="0" />
<TNT type="" material="" x="0.8077" y="-2.03" rotation="0" />
</GameObjects>
</Level>
