<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdBlue" />
<Bird type="BirdBlue" />
<Bird type="BirdBlue" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Platform type="Platform" material="" x="-0.7094" y="-3.3228" rotation="45" scaleX="1.566" scaleY="0.783" />
<Platform type="Platform" material="" x="1.056" y="-3.5" rotation="0" scaleX="4.9632" scaleY="2.2146" />
<Block type="RectSmall" material="wood" x="0.151" y="-2.3513" rotation="90" />
<Block type="RectSmall" material="wood" x="1.911" y="-2.3513" rotation="90" />
<Block type="RectBig" material="wood" x="1.031" y="-1.8013" rotation="0" />
<Block type="RectTiny" material="wood" x="0.151" y="-1.4613" rotation="90" />
<Block type="RectTiny" material="wood" x="0.151" y="-1.0163" rotation="90" />
<Block type="RectTiny" material="wood" x="1.911" y="-1.4613" rotation="90" />
<Block type="RectTiny" material="wood" x="1.911" y="-1.0163" rotation="90" />
<Block type="RectBig" material="stone" x="1.031" y="-0.6763" rotation="0" />
<Block type="RectTiny" material="wood" x="0.151" y="-0.3363" rotation="90" />
<Block type="RectTiny" material="wood" x="0.151" y="0.1087" rotation="90" />
<Block type="RectTiny" material="wood" x="1.911" y="-0.3363" rotation="90" />
<Block type="RectTiny" material="wood" x="1.911" y="0.1087" rotation="90" />
<Block type="RectBig" material="wood" x="1.031" y="0.4487" rotation="0" />
<Block type="SquareTiny" material="wood" x="0.236" y="0.6787" rotation="0" />
<Block type="SquareTiny" material="wood" x="1.826" y="0.6787" rotation="0" />
<Block type="RectFat" material="wood" x="3.9403" y="-3.06" rotation="90" />
<Block type="RectFat" material="wood" x="5.1103" y="-3.06" rotation="90" />
<Block type="RectMedium" material="wood" x="4.5253" y="-2.51" rotation="0" />
<Block type="RectFat" material="stone" x="5.6503" y="-3.06" rotation="90" />
<Block type="RectFat" material="stone" x="6.8203" y="-3.06" rotation="90" />
<Block type="RectMedium" material="stone" x="6.2353" y="-2.51" rotation="0" />
<Block type="RectFat" material="wood" x="4.7953" y="-1.96" rotation="90" />
<Block type="RectFat" material="wood" x="5.9653" y="-1.96" rotation="90" />
<Block type="RectMedium" material="wood" x="5.3803" y="-1.41" rotation="0" />
<Block type="RectSmall" material="wood" x="4.6903" y="-0.86" rotation="90" />
<Block type="RectSmall" material="wood" x="6.0703" y="-0.86" rotation="90" />
<Block type="RectMedium" material="wood" x="5.3803" y="-0.31" rotation="0" />
<Block type="Circle" material="stone" x="5.3803" y="0.19" rotation="0" />
<Pig type="BasicSmall" material="" x="1.0325" y="-2.5683" rotation="0" />
<Pig type="BasicSmall" material="" x="5.3818" y="-1.077" rotation="0" />
<Pig type="BasicSmall" material="" x="5.3818" y="-2.177" rotation="0" />
<TNT type="" material="" x="1.031" y="-0.2213" rotation="0" />
</GameObjects>
</Level>
