; 3 mixers, 10 batches, 3 day tanks, one boiler and one filler.
(define (problem adhesives-2) (:domain adhesives)
  (:objects mixer1 mixer2 mixer3 - mixer
            resin emulsion solvent - tank
            batch1 batch2 batch3 batch4 batch5 batch6 batch7 batch8 batch9 batch10 - batch)
  (:init
    (filler-free) (= (spare-steam) 18) (= (cost) 0)
    (line-free resin) (= (stock resin) 4) (= (tank-size resin) 8) (= (supply resin) 0.039) (= (fraction resin) 0.8) (= (price resin) 40)
    (line-free emulsion) (= (stock emulsion) 4) (= (tank-size emulsion) 8) (= (supply emulsion) 0.03) (= (fraction emulsion) 0.5) (= (price emulsion) 22)
    (line-free solvent) (= (stock solvent) 4) (= (tank-size solvent) 8) (= (supply solvent) 0.024) (= (fraction solvent) 0) (= (price solvent) 5)
    (idle mixer1) (raw mixer1) (= (mass mixer1) 0) (= (solids mixer1) 0) (= (temp mixer1) 20) (= (size mixer1) 5) (= (response mixer1) 0.2)
    (idle mixer2) (raw mixer2) (= (mass mixer2) 0) (= (solids mixer2) 0) (= (temp mixer2) 20) (= (size mixer2) 3.5) (= (response mixer2) 0.28)
    (idle mixer3) (raw mixer3) (= (mass mixer3) 0) (= (solids mixer3) 0) (= (temp mixer3) 20) (= (size mixer3) 5) (= (response mixer3) 0.2)
    (unmade batch1) (released batch1) (in-time batch1) (at 180 (not (in-time batch1))) (= (amount batch1) 3) (= (min-solids batch1) 0.55) (= (max-solids batch1) 0.59) (= (cook-temp batch1) 85) (= (cook-time batch1) 40)
    (unmade batch2) (released batch2) (in-time batch2) (at 180 (not (in-time batch2))) (= (amount batch2) 3) (= (min-solids batch2) 0.55) (= (max-solids batch2) 0.59) (= (cook-temp batch2) 65) (= (cook-time batch2) 30)
    (unmade batch3) (released batch3) (in-time batch3) (at 210 (not (in-time batch3))) (= (amount batch3) 2) (= (min-solids batch3) 0.4) (= (max-solids batch3) 0.44) (= (cook-temp batch3) 85) (= (cook-time batch3) 40)
    (unmade batch4) (at 80 (released batch4)) (in-time batch4) (at 270 (not (in-time batch4))) (= (amount batch4) 4.5) (= (min-solids batch4) 0.65) (= (max-solids batch4) 0.69) (= (cook-temp batch4) 65) (= (cook-time batch4) 40)
    (unmade batch5) (at 80 (released batch5)) (in-time batch5) (at 300 (not (in-time batch5))) (= (amount batch5) 3) (= (min-solids batch5) 0.4) (= (max-solids batch5) 0.44) (= (cook-temp batch5) 75) (= (cook-time batch5) 40)
    (unmade batch6) (at 80 (released batch6)) (in-time batch6) (at 300 (not (in-time batch6))) (= (amount batch6) 3) (= (min-solids batch6) 0.65) (= (max-solids batch6) 0.69) (= (cook-temp batch6) 65) (= (cook-time batch6) 30)
    (unmade batch7) (at 160 (released batch7)) (in-time batch7) (at 360 (not (in-time batch7))) (= (amount batch7) 3) (= (min-solids batch7) 0.55) (= (max-solids batch7) 0.59) (= (cook-temp batch7) 65) (= (cook-time batch7) 30)
    (unmade batch8) (at 160 (released batch8)) (in-time batch8) (at 390 (not (in-time batch8))) (= (amount batch8) 3) (= (min-solids batch8) 0.4) (= (max-solids batch8) 0.44) (= (cook-temp batch8) 85) (= (cook-time batch8) 30)
    (unmade batch9) (at 160 (released batch9)) (in-time batch9) (at 420 (not (in-time batch9))) (= (amount batch9) 3) (= (min-solids batch9) 0.55) (= (max-solids batch9) 0.59) (= (cook-temp batch9) 85) (= (cook-time batch9) 20)
    (unmade batch10) (at 240 (released batch10)) (in-time batch10) (at 420 (not (in-time batch10))) (= (amount batch10) 2) (= (min-solids batch10) 0.3) (= (max-solids batch10) 0.34) (= (cook-temp batch10) 65) (= (cook-time batch10) 30))
  (:goal (and
    (packed batch1) (packed batch2) (packed batch3) (packed batch4) (packed batch5) (packed batch6) (packed batch7) (packed batch8) (packed batch9) (packed batch10)))
  (:metric minimize (+ (total-time) (* 0.5 (cost)))))
