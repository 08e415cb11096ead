; 2 ploughs, 12 streets, 1 salt barns. Main roads have a time limit, and every street a depth limit.
(define (problem ploughs-1) (:domain ploughs)
  (:objects plough1 plough2 - plough
            j00 j01 j02 j10 j11 j12 j20 j21 j22 - junction
            s00-10 s00-01 s01-11 s01-02 s02-12 s10-20 s10-11 s11-21 s11-12 s12-22 s20-21 s21-22 - street)
  (:init
    (= (spread-rate) 60) (= (loading-rate) 400) (= (dead-km) 0) (barn j11) (loader-free j11)
    (at plough1 j11) (= (salt plough1) 1800) (= (hopper plough1) 3000)
    (at plough2 j11) (= (salt plough2) 2400) (= (hopper plough2) 3000)
    (joins s00-10 j00 j10) (joins s00-10 j10 j00) (untouched s00-10) (= (length s00-10) 2) (= (snow s00-10) 2) (= (snowfall s00-10) 0.06)
    (joins s00-01 j00 j01) (joins s00-01 j01 j00) (untouched s00-01) (= (length s00-01) 1) (= (snow s00-01) 2) (= (snowfall s00-01) 0.06)
    (joins s01-11 j01 j11) (joins s01-11 j11 j01) (untouched s01-11) (= (length s01-11) 2.5) (= (snow s01-11) 4) (= (snowfall s01-11) 0.03)
    (joins s01-02 j01 j02) (joins s01-02 j02 j01) (untouched s01-02) (= (length s01-02) 1.5) (= (snow s01-02) 4) (= (snowfall s01-02) 0.03)
    (joins s02-12 j02 j12) (joins s02-12 j12 j02) (untouched s02-12) (= (length s02-12) 2.5) (= (snow s02-12) 4) (= (snowfall s02-12) 0.03)
    (joins s10-20 j10 j20) (joins s10-20 j20 j10) (untouched s10-20) (= (length s10-20) 2) (= (snow s10-20) 2) (= (snowfall s10-20) 0.04)
    (joins s10-11 j10 j11) (joins s10-11 j11 j10) (untouched s10-11) (= (length s10-11) 2.5) (= (snow s10-11) 2) (= (snowfall s10-11) 0.03)
    (joins s11-21 j11 j21) (joins s11-21 j21 j11) (untouched s11-21) (= (length s11-21) 1.5) (= (snow s11-21) 3) (= (snowfall s11-21) 0.03)
    (joins s11-12 j11 j12) (joins s11-12 j12 j11) (untouched s11-12) (= (length s11-12) 1.5) (= (snow s11-12) 4) (= (snowfall s11-12) 0.06)
    (joins s12-22 j12 j22) (joins s12-22 j22 j12) (untouched s12-22) (= (length s12-22) 1.5) (= (snow s12-22) 3) (= (snowfall s12-22) 0.04)
    (joins s20-21 j20 j21) (joins s20-21 j21 j20) (untouched s20-21) (= (length s20-21) 1.5) (= (snow s20-21) 4) (= (snowfall s20-21) 0.06)
    (joins s21-22 j21 j22) (joins s21-22 j22 j21) (untouched s21-22) (= (length s21-22) 1) (= (snow s21-22) 4) (= (snowfall s21-22) 0.03))
  (:goal (and
    (treated s00-10) (treated s00-01) (treated s01-11) (treated s01-02) (treated s02-12) (treated s10-20) (treated s10-11) (treated s11-21) (treated s11-12) (treated s12-22) (treated s20-21) (treated s21-22)
    (at plough1 j11) (at plough2 j11)))
  (:constraints (and
    (forall (?s - street) (always (<= (snow ?s) 7)))
    (within 30 (treated s01-11)) (within 30 (treated s10-11)) (within 30 (treated s11-21)) (within 30 (treated s11-12))))
  (:metric minimize (+ (total-time) (dead-km))))
