; 2 mixers, 4 batches, 3 day tanks, one boiler and one filler.
(define (problem adhesives-1) (:domain adhesives)
  (:objects mixer1 mixer2 - mixer
            resin emulsion solvent - tank
            batch1 batch2 batch3 batch4 - batch)
  (:init
    (filler-free) (= (spare-steam) 16) (= (cost) 0)
    (line-free resin) (= (stock resin) 4) (= (tank-size resin) 8) (= (supply resin) 0.026) (= (fraction resin) 0.8) (= (price resin) 40)
    (line-free emulsion) (= (stock emulsion) 4) (= (tank-size emulsion) 8) (= (supply emulsion) 0.02) (= (fraction emulsion) 0.5) (= (price emulsion) 22)
    (line-free solvent) (= (stock solvent) 4) (= (tank-size solvent) 8) (= (supply solvent) 0.016) (= (fraction solvent) 0) (= (price solvent) 5)
    (idle mixer1) (raw mixer1) (= (mass mixer1) 0) (= (solids mixer1) 0) (= (temp mixer1) 20) (= (size mixer1) 5) (= (response mixer1) 0.2)
    (idle mixer2) (raw mixer2) (= (mass mixer2) 0) (= (solids mixer2) 0) (= (temp mixer2) 20) (= (size mixer2) 3.5) (= (response mixer2) 0.28)
    (unmade batch1) (released batch1) (in-time batch1) (at 150 (not (in-time batch1))) (= (amount batch1) 2) (= (min-solids batch1) 0.4) (= (max-solids batch1) 0.44) (= (cook-temp batch1) 75) (= (cook-time batch1) 40)
    (unmade batch2) (released batch2) (in-time batch2) (at 180 (not (in-time batch2))) (= (amount batch2) 3) (= (min-solids batch2) 0.3) (= (max-solids batch2) 0.34) (= (cook-temp batch2) 65) (= (cook-time batch2) 20)
    (unmade batch3) (at 80 (released batch3)) (in-time batch3) (at 240 (not (in-time batch3))) (= (amount batch3) 3) (= (min-solids batch3) 0.55) (= (max-solids batch3) 0.59) (= (cook-temp batch3) 65) (= (cook-time batch3) 30)
    (unmade batch4) (at 80 (released batch4)) (in-time batch4) (at 240 (not (in-time batch4))) (= (amount batch4) 3) (= (min-solids batch4) 0.3) (= (max-solids batch4) 0.34) (= (cook-temp batch4) 75) (= (cook-time batch4) 20))
  (:goal (and
    (packed batch1) (packed batch2) (packed batch3) (packed batch4)))
  (:metric minimize (+ (total-time) (* 0.5 (cost)))))
