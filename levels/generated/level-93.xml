<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdBlack" />
<Bird type="BirdBlue" />
<Bird type="BirdYellow" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="RectFat" material="wood" x="0.7381" y="-3.06" rotation="90" />
<Block type="RectFat" material="wood" x="1.9081" y="-3.06" rotation="90" />
<Block type="RectMedium" material="wood" x="1.3231" y="-2.51" rotation="0" />
<Block type="RectSmall" material="wood" x="0.6331" y="-1.96" rotation="90" />
<Block type="RectSmall" material="wood" x="2.0131" y="-1.96" rotation="90" />
<Block type="RectMedium" material="ice" x="1.3231" y="-1.41" rotation="0" />
<Block type="RectTiny" material="wood" x="0.7181" y="-1.07" rotation="90" />
<Block type="RectTiny" material="wood" x="1.9281" y="-1.07" rotation="90" />
<Block type="RectMedium" material="wood" x="3.8792" y="-2.645" rotation="90" />
<Block type="RectMedium" material="wood" x="5.2592" y="-2.645" rotation="90" />
<Block type="RectMedium" material="wood" x="4.5692" y="-1.68" rotation="0" />
<Block type="RectTiny" material="wood" x="3.9642" y="-1.34" rotation="90" />
<Block type="RectTiny" material="wood" x="5.1742" y="-1.34" rotation="90" />
<Block type="RectFat" material="wood" x="7.1583" y="-3.06" rotation="90" />
<Block type="RectFat" material="wood" x="8.7083" y="-3.06" rotation="90" />
<Block type="RectBig" material="wood" x="7.9333" y="-2.51" rotation="0" />
<Block type="RectSmall" material="wood" x="7.0533" y="-1.96" rotation="90" />
<Block type="RectSmall" material="wood" x="8.8133" y="-1.96" rotation="90" />
<Block type="RectBig" material="wood" x="7.9333" y="-1.41" rotation="0" />
<Block type="RectSmall" material="ice" x="7.0533" y="-0.86" rotation="90" />
<Block type="RectSmall" material="ice" x="8.8133" y="-0.86" rotation="90" />
<Block type="RectBig" material="ice" x="7.9333" y="-0.31" rotation="0" />
<Block type="SquareHole" material="wood" x="7.9333" y="0.235" rotation="0" />
<Pig type="BasicSmall" material="" x="1.3246" y="-2.177" rotation="0" />
<Pig type="BasicSmall" material="" x="7.9348" y="-1.077" rotation="0" />
<Pig type="BasicSmall" material="" x="1.3246" y="-1.077" rotation="0" />
</GameObjects>
</Level>
