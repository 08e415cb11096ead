; Batches: 4. Ovens: 1. Mixers: 1. The burners must end shut off.
(define (problem bakery-1) (:domain bakery)
  (:objects rye1 tin2 buns3 buns4 - batch
            oven1 - oven
            mixer1 - mixer)
  (:init
    (= (room) 22) (= (gas) 0) (clean mixer1)
    (vacant oven1) (= (temperature oven1) 60) (= (burner oven1) 5) (= (leakage oven1) 0.007) (= (rating oven1) 40)
    (ordered rye1) (van-waiting rye1) (at 180 (not (van-waiting rye1))) (= (rise rye1) 0) (= (crumb rye1) 22) (= (rise-rate rye1) 1.6)
      (= (mixing-time rye1) 12) (= (baking-time rye1) 40) (= (coolest rye1) 180) (= (hottest rye1) 220)
    (ordered tin2) (van-waiting tin2) (at 240 (not (van-waiting tin2))) (= (rise tin2) 0) (= (crumb tin2) 22) (= (rise-rate tin2) 2)
      (= (mixing-time tin2) 14) (= (baking-time tin2) 32) (= (coolest tin2) 200) (= (hottest tin2) 240)
    (ordered buns3) (van-waiting buns3) (at 240 (not (van-waiting buns3))) (= (rise buns3) 0) (= (crumb buns3) 22) (= (rise-rate buns3) 2)
      (= (mixing-time buns3) 12) (= (baking-time buns3) 14) (= (coolest buns3) 170) (= (hottest buns3) 200)
    (ordered buns4) (van-waiting buns4) (at 300 (not (van-waiting buns4))) (= (rise buns4) 0) (= (crumb buns4) 22) (= (rise-rate buns4) 2)
      (= (mixing-time buns4) 12) (= (baking-time buns4) 14) (= (coolest buns4) 170) (= (hottest buns4) 200))
  (:goal (and
    (packed rye1) (packed tin2) (packed buns3) (packed buns4) (not (lit oven1))))
  (:metric minimize (+ (total-time) (gas))))
