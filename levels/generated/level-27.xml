<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdYellow" />
<Bird type="BirdBlue" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="RectMedium" material="wood" x="-0.2363" y="-2.645" rotation="90" />
<Block type="RectMedium" material="wood" x="1.5237" y="-2.645" rotation="90" />
<Block type="RectBig" material="wood" x="0.6437" y="-1.68" rotation="0" />
<Block type="RectSmall" material="stone" x="-0.2363" y="-1.13" rotation="90" />
<Block type="RectSmall" material="stone" x="1.5237" y="-1.13" rotation="90" />
<Block type="RectBig" material="ice" x="0.6437" y="-0.58" rotation="0" />
<Block type="RectTiny" material="wood" x="-0.1513" y="-0.24" rotation="90" />
<Block type="RectTiny" material="wood" x="1.4387" y="-0.24" rotation="90" />
<Platform type="Platform" material="" x="0.6687" y="1.465" rotation="0" scaleX="5.8715" scaleY="0.4688" />
<Block type="RectMedium" material="stone" x="-0.2363" y="2.47" rotation="90" />
<Block type="RectMedium" material="stone" x="1.5237" y="2.47" rotation="90" />
<Block type="RectBig" material="stone" x="0.6437" y="3.435" rotation="0" />
<Block type="Circle" material="wood" x="0.6437" y="3.935" rotation="0" />
<Block type="RectMedium" material="ice" x="4.1278" y="-2.645" rotation="90" />
<Block type="RectMedium" material="ice" x="5.5078" y="-2.645" rotation="90" />
<Block type="RectMedium" material="ice" x="4.8178" y="-1.68" rotation="0" />
<Block type="RectSmall" material="ice" x="4.1278" y="-1.13" rotation="90" />
<Block type="RectSmall" material="ice" x="5.5078" y="-1.13" rotation="90" />
<Block type="RectMedium" material="stone" x="4.8178" y="-0.58" rotation="0" />
<Block type="Triangle" material="wood" x="4.8108" y="-0.045" rotation="0" />
<Platform type="Platform" material="" x="4.8428" y="1.369" rotation="0" scaleX="3.8393" scaleY="0.4688" />
<Block type="RectFat" material="wood" x="4.3728" y="1.749" rotation="0" />
<Block type="RectFat" material="wood" x="5.2628" y="1.749" rotation="0" />
<Block type="RectFat" material="wood" x="4.8178" y="2.194" rotation="0" />
<Block type="RectSmall" material="stone" x="6.6941" y="-3.06" rotation="90" />
<Block type="RectSmall" material="stone" x="8.4541" y="-3.06" rotation="90" />
<Block type="RectBig" material="wood" x="7.5741" y="-2.51" rotation="0" />
<Block type="RectFat" material="ice" x="6.7991" y="-1.96" rotation="90" />
<Block type="RectFat" material="ice" x="8.3491" y="-1.96" rotation="90" />
<Block type="RectBig" material="ice" x="7.5741" y="-1.41" rotation="0" />
<Block type="CircleSmall" material="wood" x="6.7836" y="-1.075" rotation="0" />
<Block type="CircleSmall" material="wood" x="8.3736" y="-1.075" rotation="0" />
<Platform type="Platform" material="" x="7.5991" y="0.2922" rotation="0" scaleX="3.7601" scaleY="0.4688" />
<Pig type="BasicSmall" material="" x="4.8193" y="-1.347" rotation="0" />
<Pig type="BasicSmall" material="" x="4.8193" y="2.632" rotation="0" />
</GameObjects>
</Level>
