<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdBlack" />
<Bird type="BirdWhite" />
<Bird type="BirdYellow" />
<Bird type="BirdYellow" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="RectSmall" material="wood" x="-1.2381" y="-3.06" rotation="90" />
<Block type="RectSmall" material="wood" x="0.1419" y="-3.06" rotation="90" />
<Block type="RectMedium" material="stone" x="-0.5481" y="-2.51" rotation="0" />
<Block type="RectFat" material="wood" x="-1.1331" y="-1.96" rotation="90" />
<Block type="RectFat" material="wood" x="0.0369" y="-1.96" rotation="90" />
<Block type="RectMedium" material="wood" x="-0.5481" y="-1.41" rotation="0" />
<Block type="Circle" material="wood" x="-0.5481" y="-0.91" rotation="0" />
<Block type="RectSmall" material="wood" x="2.2492" y="-3.06" rotation="90" />
<Block type="RectSmall" material="wood" x="4.0092" y="-3.06" rotation="90" />
<Block type="RectBig" material="wood" x="3.1292" y="-2.51" rotation="0" />
<Block type="RectFat" material="stone" x="2.3542" y="-1.96" rotation="90" />
<Block type="RectFat" material="stone" x="3.9042" y="-1.96" rotation="90" />
<Block type="RectBig" material="ice" x="3.1292" y="-1.41" rotation="0" />
<Block type="RectTiny" material="wood" x="2.2492" y="-1.07" rotation="90" />
<Block type="RectTiny" material="wood" x="2.2492" y="-0.625" rotation="90" />
<Block type="RectTiny" material="wood" x="4.0092" y="-1.07" rotation="90" />
<Block type="RectTiny" material="wood" x="4.0092" y="-0.625" rotation="90" />
<Block type="RectBig" material="wood" x="3.1292" y="-0.285" rotation="0" />
<Block type="CircleSmall" material="wood" x="2.3387" y="0.05" rotation="0" />
<Block type="CircleSmall" material="wood" x="3.9287" y="0.05" rotation="0" />
<Pig type="BasicSmall" material="" x="-0.5466" y="-2.177" rotation="0" />
<Pig type="BasicSmall" material="" x="3.1307" y="-3.277" rotation="0" />
<Pig type="BasicSmall" material="" x="3.1307" y="0.048" rotation="0" />
<Pig type="BasicSmall" material="" x="-0.5466" y="-3.277" rotation="0" />
</GameObjects>
</Level>
