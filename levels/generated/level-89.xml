<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdBlack" />
<Bird type="BirdRed" />
<Bird type="BirdWhite" />
<Bird type="BirdBlue" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Platform type="Platform" material="" x="-0.3405" y="-3.3546" rotation="45" scaleX="1.2852" scaleY="0.6426" />
<Platform type="Platform" material="" x="0.95" y="-3.5" rotation="0" scaleX="3.5782" scaleY="1.8175" />
<Block type="RectFat" material="ice" x="0.34" y="-2.4784" rotation="90" />
<Block type="RectFat" material="ice" x="1.51" y="-2.4784" rotation="90" />
<Block type="RectMedium" material="stone" x="0.925" y="-1.9284" rotation="0" />
<Block type="RectFat" material="wood" x="0.34" y="-1.3784" rotation="90" />
<Block type="RectFat" material="wood" x="1.51" y="-1.3784" rotation="90" />
<Block type="RectMedium" material="wood" x="0.925" y="-0.8284" rotation="0" />
<Block type="RectSmall" material="stone" x="0.235" y="-0.2784" rotation="90" />
<Block type="RectSmall" material="stone" x="1.615" y="-0.2784" rotation="90" />
<Block type="RectMedium" material="wood" x="0.925" y="0.2716" rotation="0" />
<Block type="SquareHole" material="stone" x="0.925" y="0.8166" rotation="0" />
<Platform type="Platform" material="" x="0.95" y="2.4173" rotation="0" scaleX="3.5782" scaleY="0.4687" />
<Platform type="Platform" material="" x="3.4535" y="-3.2363" rotation="45" scaleX="2.3307" scaleY="1.1653" />
<Platform type="Platform" material="" x="5.6887" y="-3.5" rotation="0" scaleX="6.1611" scaleY="3.2961" />
<Block type="SquareSmall" material="wood" x="4.8887" y="-2.2152" rotation="0" />
<Block type="SquareSmall" material="wood" x="4.8887" y="-1.7702" rotation="0" />
<Block type="SquareSmall" material="wood" x="6.4387" y="-2.2152" rotation="0" />
<Block type="SquareSmall" material="wood" x="6.4387" y="-1.7702" rotation="0" />
<Block type="RectBig" material="wood" x="5.6637" y="-1.4302" rotation="0" />
<Block type="RectFat" material="wood" x="4.8887" y="-0.8802" rotation="90" />
<Block type="RectFat" material="wood" x="6.4387" y="-0.8802" rotation="90" />
<Block type="RectBig" material="wood" x="5.6637" y="-0.3302" rotation="0" />
<Block type="SquareSmall" material="ice" x="4.8887" y="0.0098" rotation="0" />
<Block type="SquareSmall" material="ice" x="4.8887" y="0.4548" rotation="0" />
<Block type="SquareSmall" material="ice" x="6.4387" y="0.0098" rotation="0" />
<Block type="SquareSmall" material="ice" x="6.4387" y="0.4548" rotation="0" />
<Block type="RectBig" material="ice" x="5.6637" y="0.7948" rotation="0" />
<Block type="CircleSmall" material="ice" x="4.8732" y="1.1298" rotation="0" />
<Block type="CircleSmall" material="ice" x="6.4632" y="1.1298" rotation="0" />
<Pig type="BasicSmall" material="" x="0.9265" y="-2.6954" rotation="0" />
<Pig type="BasicSmall" material="" x="5.6652" y="0.0028" rotation="0" />
<Pig type="BasicSmall" material="" x="0.9265" y="-1.5954" rotation="0" />
<Pig type="BasicSmall" material="" x="5.6652" y="-2.2222" rotation="0" />
<TNT type="" material="" x="0.925" y="-0.3734" rotation="0" />
</GameObjects>
</Level>
